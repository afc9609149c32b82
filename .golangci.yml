version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocognit, gocritic, lll, misspell, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    # The layers are described in docs/reference/architecture.md. Each rule lists all that one layer may import from this module.
    depguard:
      rules:
        base:
          list-mode: lax
          files: ["**/internal/base/**", "**/internal/refusal/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal]
          deny: &higher-layers
            - {pkg: jadewar, desc: see the layers in docs/reference/architecture.md}
            - {pkg: github.com/charmbracelet/bubbletea, desc: only tui draws screens}
            - {pkg: github.com/charmbracelet/lipgloss, desc: only tui draws screens}
        rules:
          list-mode: lax
          files: ["**/jade/*.go", "**/fourstate/*.go", "**/fourstate/internal/**", "**/table/**", "**/game/catalog/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal, jadewar/jade$, jadewar/fourstate$, jadewar/fourstate/internal/,
                  jadewar/table, jadewar/internal/game/catalog]
          deny: *higher-layers
        no-input-or-output:
          files: ["**/jade/*.go", "**/fourstate/*.go", "**/fourstate/internal/**", "**/table/**", "**/game/catalog/**", "!$test"]
          deny: [{pkg: os}, {pkg: io/fs}, {pkg: net}, {pkg: syscall}, {pkg: jadewar/internal/base/disk}]
        no-game-by-name:
          files: ["**/table/*.go", "**/net/**", "**/tui/internal/{ui,app,component,boardui,gameform}/**", "**/tui/internal/screen/**", "!$test"]
          deny: [{pkg: jadewar/jade}, {pkg: jadewar/fourstate}, {pkg: jadewar/tui/internal/jadeview}, {pkg: jadewar/tui/internal/warview}]
        bots:
          list-mode: lax
          files: ["**/jade/bot/**", "**/fourstate/bot/**", "!$test"]
          # Only the commands that train and measure a bot use the last two.
          allow: [jadewar/internal/base/, jadewar/internal/refusal, jadewar/jade, jadewar/fourstate, jadewar/table,
                  jadewar/internal/game/, jadewar/internal/arena]
          deny: *higher-layers
        arena:
          list-mode: lax
          files: ["**/internal/arena/**", "!$test"]
          allow: [jadewar/jade, jadewar/fourstate, jadewar/internal/arena]
          deny: *higher-layers
        net:
          list-mode: lax
          files: ["**/net/**", "**/server/guestlog/**", "**/server/sanitise/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal, jadewar/table$,
                  jadewar/internal/server/guestlog, jadewar/internal/server/sanitise]
          deny: *higher-layers
        game-and-engine:
          list-mode: lax
          files: ["**/internal/game/**", "**/internal/engine/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal, jadewar/jade, jadewar/fourstate, jadewar/table,
                  jadewar/internal/game/, jadewar/internal/engine]
          deny: *higher-layers
        services:
          list-mode: lax
          files: ["**/internal/profile/**", "**/internal/learning/**", "**/internal/server/**", "!**/server/ssh/**", "!$test"]
          allow: [jadewar/internal/base/, jadewar/internal/refusal, jadewar/jade, jadewar/fourstate, jadewar/table, jadewar/net,
                  jadewar/internal/game/, jadewar/internal/engine, jadewar/internal/profile/, jadewar/internal/learning/,
                  jadewar/internal/server/]
          deny: *higher-layers
        screens:
          files: ["**/tui/**", "!$test"]
          deny: [{pkg: jadewar/net}, {pkg: jadewar/internal/game/storage}, {pkg: jadewar/internal/server/club},
                 {pkg: jadewar/internal/server/hosting}, {pkg: jadewar/internal/cli}]
        sql:
          files: ["**/internal/**", "!**/club/store/**", "!$test"]
          deny: [{pkg: database/sql, desc: only the club's store uses SQL}]
    gocognit:
      min-complexity: 20
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      locale: UK
      mode: restricted
      ignore-rules: [dialogs]
  exclusions:
    rules:
      # These methods are documented once, on the interfaces of ui and view.
      - {path: "tui/internal/(screen|view|jadeview|warview)/", text: "exported method .* should have comment"}
      # A test is often one long scenario, which is clearer in one piece.
      - {path: "_test\\.go", linters: [gocognit]}
formatters:
  enable: [gofumpt, goimports]
  settings:
    gofumpt:
      module-path: jadewar
    goimports:
      local-prefixes: [jadewar]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
