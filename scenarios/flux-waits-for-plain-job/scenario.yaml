formatVersion: 2
claim: Flux waits for a plain Job and fails the install with it, while Helm and Argo CD report success.
group: flux
kind: health-gate
links:
  - https://github.com/fluxcd/helm-controller/blob/v1.6.2/internal/action/wait.go
documents:
  F1: holds
  F9: holds
steps:
  - op: install
expect:
  all:
    install:
      - Job/migrate fails
      - ConfigMap/app exists
  flux:
    install:
      - fails
      - does not time out
      - message contains "failed early due to stalled resources"
  helm or argocd:
    install:
      - succeeds
