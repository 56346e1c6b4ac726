formatVersion: 2
claim: Helm starts a post-delete hook while a finalizer still holds an object, and Argo CD waits for the object to go.
group: uninstall
tags:
  - unreported
kind: delete-hooks
links:
  - https://github.com/helm/helm/blob/v3.22.1/pkg/action/uninstall.go
documents:
  A27: holds
bug:
  engine: helm
  expected: The hooks page says that post-delete runs after all resources have been deleted, and leaves out that without --wait their deletion has only been requested.
  docs: https://helm.sh/docs/topics/charts_hooks/
steps:
  - op: install
  - op: uninstall
expect:
  all:
    uninstall:
      - ConfigMap/app is deleted
      - ConfigMap/app is never gone
  helm:
    uninstall:
      - succeeds
      - ConfigMap/cleanup is created
  argocd:
    uninstall:
      - is stuck
      - ConfigMap/cleanup is never created
  flux:
    uninstall:
      - fails
      - times out
      - ConfigMap/app is deleted before ConfigMap/cleanup is created
      - ConfigMap/app is never gone
