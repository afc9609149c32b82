version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    # Each rule lists all that its packages may import from this module.
    depguard:
      rules:
        base:
          list-mode: lax
          files: ["**/internal/base/**", "**/internal/refusal/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal$]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
        rules:
          list-mode: lax
          files: ["**/jade/*.go", "**/fourstate/*.go", "**/fourstate/internal/**", "**/table/*.go", "!$test"]
          allow: [jadewar/internal/base/text$, jadewar/internal/refusal$, jadewar/internal/base/crash$, jadewar/fourstate/internal/]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
            - {pkg: github.com/charmbracelet, desc: no screen}
            - {pkg: os, desc: no terminal or file}
            - {pkg: io/fs, desc: no file}
            - {pkg: net, desc: no socket}
            - {pkg: syscall, desc: no system calls}
            - {pkg: golang.org/x/term, desc: no terminal}
        jade-bot:
          list-mode: lax
          files: ["**/jade/bot/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal$, jadewar/jade$, jadewar/jade/]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
            - {pkg: github.com/charmbracelet, desc: no screen}
        war-bot:
          list-mode: lax
          files: ["**/fourstate/bot/**", "!**/bot/internal/corpus/**", "!**/bot/internal/train/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal$, jadewar/fourstate$, jadewar/fourstate/]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
            - {pkg: github.com/charmbracelet, desc: no screen}
        games:
          list-mode: lax
          files: ["**/internal/catalog/**", "**/table/games/**", "!$test"]
          allow: [jadewar/internal/base/text$, jadewar/internal/refusal$, jadewar/internal/base/crash$, jadewar/internal/base/i18n$, jadewar/jade$, jadewar/fourstate$, jadewar/table$, jadewar/table/games$, jadewar/internal/catalog$]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
            - {pkg: github.com/charmbracelet, desc: no screen}
            - {pkg: os, desc: no terminal or file}
            - {pkg: io/fs, desc: no file}
            - {pkg: net, desc: no socket}
            - {pkg: syscall, desc: no system calls}
            - {pkg: golang.org/x/term, desc: no terminal}
        net:
          list-mode: lax
          files: ["**/net/*.go", "**/internal/sanitise/**", "**/internal/guestlog/**", "!$test"]
          allow: [jadewar/internal/base/text$, jadewar/internal/refusal$, jadewar/internal/base/crash$, jadewar/internal/base/repeat$, jadewar/internal/base/words$, jadewar/table$, jadewar/internal/sanitise$, jadewar/internal/guestlog$]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
            - {pkg: github.com/charmbracelet, desc: no screen}
            - {pkg: io/fs, desc: no file}
            - {pkg: path/filepath, desc: no file}
        engine:
          list-mode: lax
          files: ["**/internal/engine/**", "**/internal/orders/**", "**/internal/pipe/**", "**/internal/hall/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal$, jadewar/jade$, jadewar/fourstate$, jadewar/table$, jadewar/table/games$, jadewar/internal/catalog$, jadewar/internal/orders$, jadewar/internal/hall$, jadewar/jade/bot$, jadewar/fourstate/bot$]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
            - {pkg: github.com/charmbracelet, desc: no screen}
        files:
          list-mode: lax
          files: ["**/internal/record/**", "**/internal/storage/**", "**/internal/settings/**", "**/internal/layouts/**", "**/internal/correspondence/**", "**/internal/tokens/**", "**/internal/notebook/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal$, jadewar/jade$, jadewar/fourstate$, jadewar/table$, jadewar/table/games$, jadewar/internal/catalog$, jadewar/net$, jadewar/internal/record$, jadewar/internal/storage$]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
            - {pkg: github.com/charmbracelet, desc: no screen}
        study:
          list-mode: lax
          files: ["**/internal/study/**", "**/internal/lessons/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal$, jadewar/jade$, jadewar/fourstate$, jadewar/table$, jadewar/table/games$, jadewar/jade/bot$, jadewar/fourstate/bot$, jadewar/internal/engine$, jadewar/internal/record$, jadewar/internal/notebook$, jadewar/internal/catalog$]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
            - {pkg: github.com/charmbracelet, desc: no screen}
            - {pkg: os, desc: no file but through a notebook}
        hosting:
          list-mode: lax
          files: ["**/internal/hosting/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal$, jadewar/jade$, jadewar/fourstate$, jadewar/table$, jadewar/table/games$, jadewar/internal/catalog$, jadewar/net$, jadewar/internal/engine$, jadewar/internal/record$, jadewar/internal/storage$]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
            - {pkg: github.com/charmbracelet, desc: no screen}
            - {pkg: flag, desc: no flags}
        club:
          list-mode: lax
          files: ["**/internal/club/*.go", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal$, jadewar/table$, jadewar/internal/catalog$, jadewar/net$, jadewar/internal/hall$, jadewar/internal/record$, jadewar/internal/storage$, jadewar/internal/correspondence$, jadewar/internal/club/]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
            - {pkg: github.com/charmbracelet, desc: no screen}
            - {pkg: database/sql, desc: only the store knows SQL}
        ui:
          list-mode: lax
          files: ["**/tui/internal/ui/**", "**/tui/internal/canvas/**", "**/tui/internal/theme/**", "**/tui/internal/console/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal$, jadewar/tui/internal/canvas$, jadewar/tui/internal/theme$, jadewar/tui/internal/console$, jadewar/internal/settings$]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
        jade-view:
          list-mode: lax
          files: ["**/tui/internal/jadeview/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal$, jadewar/tui/internal/canvas$, jadewar/tui/internal/theme$, jadewar/tui/internal/ui$, jadewar/tui/internal/view$, jadewar/table$, jadewar/table/games$, jadewar/internal/lessons$, jadewar/internal/engine$, jadewar/internal/record$, jadewar/jade$, jadewar/jade/bot$]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
        war-view:
          list-mode: lax
          files: ["**/tui/internal/warview/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal$, jadewar/tui/internal/canvas$, jadewar/tui/internal/theme$, jadewar/tui/internal/ui$, jadewar/tui/internal/view$, jadewar/table$, jadewar/table/games$, jadewar/internal/lessons$, jadewar/internal/engine$, jadewar/internal/record$, jadewar/internal/catalog$, jadewar/fourstate$, jadewar/internal/layouts$]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
        screens:
          list-mode: lax
          files: ["**/tui/internal/screen/**", "**/tui/internal/view/**", "**/tui/internal/backend/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal$, jadewar/tui/internal/canvas$, jadewar/tui/internal/theme$, jadewar/tui/internal/ui$, jadewar/tui/internal/view$, jadewar/table$, jadewar/table/games$, jadewar/internal/lessons$, jadewar/internal/engine$, jadewar/internal/record$, jadewar/internal/study$, jadewar/internal/notebook$, jadewar/tui/internal/screen$, jadewar/tui/internal/backend$, jadewar/internal/settings$, jadewar/internal/orders$, jadewar/internal/hall$]
          deny:
            - {pkg: jadewar, desc: not below this package in docs/architecture.md}
        ssh:
          list-mode: lax
          files: ["**/internal/ssh/**", "!$test"]
          deny:
            - {pkg: jadewar/internal/cli, desc: the command line wires ssh and not the reverse}
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    rules:
      # These methods are documented once, on the interfaces of ui and view.
      - {path: "tui/internal/(screen|view|jadeview|warview)/", text: "exported method .* should have comment"}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
