formatVersion: 2
claim: Argo CD creates a SyncFail hook only after a failure, while Helm takes it for a plain object and creates it on success.
group: cleanup
kind: failure-cleanup
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/docs/user-guide/sync-waves.md
steps:
  - op: install
  - op: upgrade
    set:
      - fail=true
expect:
  all:
    install:
      - succeeds
    upgrade:
      - fails
  helm:
    install:
      - ConfigMap/alarm is created
    upgrade:
      - ConfigMap/alarm is never created
  argocd:
    install:
      - ConfigMap/alarm is never created
    upgrade:
      - Job/check fails before ConfigMap/alarm is created
