# scripts/release fills in the variables.
name: jadewar
arch: ${ARCH}
version: ${PACKAGE_VERSION}
version_schema: none
section: games
maintainer: The jadewar project
description: |
  Jade and the four-state war, in a terminal
  Two board games to play at one keyboard, over a LAN, at a club or against bots.
contents:
  - {src: dist/stage/jadewar, dst: /usr/bin/jadewar, file_info: {mode: 0755}}
  - {src: dist/stage/jadewar.6.gz, dst: /usr/share/man/man6/jadewar.6.gz}
  - {src: packaging/jadewar-club.service, dst: /usr/lib/systemd/system/jadewar-club.service}
  - {src: dist/stage/completion.bash, dst: /usr/share/bash-completion/completions/jadewar}
  - {src: dist/stage/completion.fish, dst: /usr/share/fish/vendor_completions.d/jadewar.fish}
  - {src: dist/stage/completion.zsh, dst: /usr/share/zsh/vendor-completions/_jadewar, packager: deb}
  - {src: dist/stage/completion.zsh, dst: /usr/share/zsh/site-functions/_jadewar, packager: rpm}
  - {src: README*.md, dst: /usr/share/doc/jadewar/}
  - {src: docs/guide/*.md, dst: /usr/share/doc/jadewar/docs/guide/}
  - {src: docs/reference/*.md, dst: /usr/share/doc/jadewar/docs/reference/}
scripts:
  postinstall: packaging/postinstall.sh
  preremove: packaging/preremove.sh
