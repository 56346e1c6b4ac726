formatVersion: 2
claim: When a Deployment is kept and its claim is not, Helm reports the uninstall as done with the claim marked for deletion, and Argo CD waits for ever.
group: uninstall
tags:
  - explored
kind: leftovers
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/controller/appcontroller.go
steps:
  - op: install
  - op: uninstall
expect:
  all:
    uninstall:
      - Deployment/db is left behind
      - PersistentVolumeClaim/data is deleted
      - PersistentVolumeClaim/data is blocked
  helm:
    uninstall:
      - succeeds
  argocd:
    uninstall:
      - is stuck
  flux:
    uninstall:
      - times out
