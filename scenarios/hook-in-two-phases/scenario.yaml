formatVersion: 2
claim: Helm runs a self-deleting Job both before and after the install, while Argo CD runs it only before and reports success.
group: cleanup
kind: cleanup-scope
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/gitops-engine/pkg/sync/sync_context.go
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - Job/check succeeds before ConfigMap/app is created
  helm or flux:
    install:
      - ConfigMap/app is created before Job/check is created again
  argocd:
    install:
      - ConfigMap/app is created before Job/check is deleted
      - Job/check is created 1 times
