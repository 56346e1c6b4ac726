version: "2"
run:
  build-tags: [offline]
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, nolintlint, unconvert, wastedassign]
  settings:
    errcheck:
      # A failed write to a log or the terminal has nowhere to be reported.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
