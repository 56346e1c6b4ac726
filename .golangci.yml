version: "2"
run:
  build-tags: [offline, soak]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nolintlint, unconvert, wastedassign]
  settings:
    depguard:
      rules:
        # The layers of docs/architecture.md. Each imports only from those below it, and the four in the middle not from each other.
        below-cli:
          files: ["**/internal/{workflow,input,live,analysis,report,model,base}/**", "!$test"]
          deny:
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/cli, desc: Data goes one way.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/docs, desc: Data goes one way.}
        below-workflow:
          files: ["**/internal/{input,live,analysis,report,model,base}/**", "!$test"]
          deny:
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/workflow, desc: Data goes one way.}
        apart-from-input:
          files: ["**/internal/{live,analysis,report,model,base}/**", "!$test"]
          deny:
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/input, desc: Let the workflow pass a value or a function.}
        apart-from-live:
          files: ["**/internal/{input,analysis,report,model,base}/**", "!$test"]
          deny:
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/live, desc: Let the workflow pass a value or a function.}
        apart-from-analysis:
          files: ["**/internal/{input,live,report,model,base}/**", "!$test"]
          deny:
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/analysis, desc: Let the workflow pass a value or a function.}
        apart-from-report:
          files: ["**/internal/{input,live,analysis,model,base}/**", "!$test"]
          deny:
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/report, desc: Let the workflow pass a value or a function.}
        below-model:
          files: ["**/internal/base/**", "!$test"]
          deny:
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/model, desc: Data goes one way.}
        # A saved run is judged and drawn with no cluster.
        pure:
          files: ["**/internal/{analysis,report,model}/**", "!$test"]
          deny:
            - {pkg: os/exec, desc: It starts no process.}
            - {pkg: net/http, desc: It calls no server.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/base/proc, desc: It starts no process.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/base/tools, desc: It starts no process.}
            - {pkg: github.com/hookdiff/hookdiff/harness/internal/base/workspace, desc: It starts no process.}
            - {pkg: k8s.io/client-go/dynamic, desc: It needs no cluster.}
            - {pkg: k8s.io/client-go/rest, desc: It needs no cluster.}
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
