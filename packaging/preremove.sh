#!/bin/sh
# Stops the club when the package is removed, but not when it is upgraded. dpkg says "remove", and rpm 0.
if { [ "$1" = remove ] || [ "$1" = 0 ]; } && [ -d /run/systemd/system ]; then
	systemctl disable --now jadewar-club.service || true
fi
