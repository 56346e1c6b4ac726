formatVersion: 2
claim: Helm runs delete hooks one by one in order of weight, and Argo CD creates them all at once.
group: uninstall
tags:
  - unreported
kind: delete-hooks
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/controller/hook.go
documents:
  A8: contradicted
steps:
  - op: install
  - op: uninstall
expect:
  all:
    uninstall:
      - succeeds
  helm:
    uninstall:
      - Job/first succeeds before ConfigMap/second is created
  argocd:
    uninstall:
      - ConfigMap/second is created before Job/first succeeds
