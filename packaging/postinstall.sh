#!/bin/sh
# Restarts a running club after an upgrade, so that it runs the new program. It never starts a club that is stopped.
if [ -d /run/systemd/system ]; then
	systemctl daemon-reload || true
	systemctl try-restart jadewar-club.service || true
fi
