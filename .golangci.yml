version: "2"
run:
  build-tags: [offline, soak]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nolintlint, unconvert, wastedassign]
  settings:
    depguard:
      rules:
        # A saved run is judged with no cluster, and every rule is tested in milliseconds. Each package here
        # may import only others of the list, so none reaches client-go or a process by way of another.
        pure:
          list-mode: strict
          files:
            - "**/internal/{bisect,claim,diagnose,edit,expected,fault,generate,judge,lint,phrase,reason,results,shrink,spec,syntax,textfile,trace}/*.go"
            - "**/internal/analysis/**"
            - "!$test"
          allow:
            - $gostd
            - github.com/hookdiff/hookdiff/harness/internal/analysis/
            - github.com/hookdiff/hookdiff/harness/internal/bisect$
            - github.com/hookdiff/hookdiff/harness/internal/claim$
            - github.com/hookdiff/hookdiff/harness/internal/diagnose$
            - github.com/hookdiff/hookdiff/harness/internal/edit$
            - github.com/hookdiff/hookdiff/harness/internal/expected$
            - github.com/hookdiff/hookdiff/harness/internal/fault$
            - github.com/hookdiff/hookdiff/harness/internal/judge$
            - github.com/hookdiff/hookdiff/harness/internal/lint$
            - github.com/hookdiff/hookdiff/harness/internal/phrase$
            - github.com/hookdiff/hookdiff/harness/internal/reason$
            - github.com/hookdiff/hookdiff/harness/internal/results$
            - github.com/hookdiff/hookdiff/harness/internal/spec$
            - github.com/hookdiff/hookdiff/harness/internal/textfile$
            - github.com/hookdiff/hookdiff/harness/internal/trace$
            - github.com/Masterminds/semver/v3
            - go.yaml.in/yaml/v3
            - golang.org/x/mod/semver
            - k8s.io/apimachinery/pkg/util/sets
          deny:
            - {pkg: os/exec, desc: The pure half starts no process.}
            - {pkg: net/http, desc: The pure half calls no server.}
        reports:
          list-mode: lax
          files:
            - "**/internal/{report,outdir,safefile}/**"
            - "!$test"
          deny:
            - {pkg: os/exec, desc: A report is made from results alone.}
            - {pkg: k8s.io/client-go, desc: A report is made from results alone.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/chart, desc: A report is made from results alone.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/cluster, desc: A report is made from results alone.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/engine, desc: A report is made from results alone.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/kube, desc: A report is made from results alone.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/proc, desc: A report is made from results alone.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/record, desc: A report is made from results alone.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/run, desc: A report is made from results alone.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/scenario, desc: A report is made from results alone.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/tools, desc: A report is made from results alone.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/workspace, desc: A report is made from results alone.}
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
