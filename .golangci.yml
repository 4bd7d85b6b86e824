version: "2"
run:
  build-tags: [e2e, walkthrough]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nolintlint, unconvert, usestdlibvars]
  settings:
    depguard:
      rules:
        # The packages that hold the rules return facts. The list is closed, so
        # that they cannot import anything that words or sends a message.
        rules:
          list-mode: strict
          files:
            - "**/bridge/internal/agents/*.go"
            - "**/bridge/internal/change/*.go"
            - "**/bridge/internal/controls/*.go"
            - "**/bridge/internal/projects/*.go"
            - "**/bridge/internal/requests/*.go"
            - "**/bridge/internal/rules/*.go"
            - "**/bridge/internal/sessions/*.go"
            - "**/bridge/internal/tasks/*.go"
            - "**/bridge/internal/undo/*.go"
            - "**/bridge/internal/watchdog/*.go"
          allow:
            - $gostd
            - kirohook/bridge/config
            - kirohook/bridge/internal/agents
            - kirohook/bridge/internal/change
            - kirohook/bridge/internal/checkpoint
            - kirohook/bridge/internal/clip
            - kirohook/bridge/internal/controls
            - kirohook/bridge/internal/indexed
            - kirohook/bridge/internal/policy
            - kirohook/bridge/internal/requests
            - kirohook/bridge/internal/sessions
            - kirohook/bridge/internal/shortid
            - kirohook/bridge/internal/stake
            - kirohook/bridge/internal/tasks
            - kirohook/bridge/internal/watchdog
            - kirohook/bridge/risk
            - kirohook/bridge/state
            - kirohook/bridge/store
        bridge:
          files: ["**/bridge/**"]
          deny:
            - pkg: charm.land/bubbletea
              desc: the bridge runs without a dashboard
    misspell:
      ignore-rules: [cancelled]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
