formatVersion: 2
claim: Helm runs the delete hooks of the installed release, Argo CD those of a target revision that was never synced.
group: uninstall
kind: delete-hooks
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/controller/hook.go
# The hook has no delete policy: Argo CD 3 cleans delete hooks up from its cache, which may not show one that has just been made.
steps:
  - op: install
  - op: uninstall
    set:
      - version=2
expect:
  all:
    uninstall:
      - succeeds
  helm:
    uninstall:
      - ConfigMap/cleanup-1 is created
      - ConfigMap/cleanup-2 is never created
  argocd:
    uninstall:
      - ConfigMap/cleanup-2 is created
      - ConfigMap/cleanup-1 is never created
