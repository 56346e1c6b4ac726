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
bug:
  engine: argocd
  harm: 3
  shows: {uninstall: ConfigMap/second is created before Job/first succeeds}
  function: controller.(*ApplicationController).executeHooks
  expected: Helm's delete hooks and hook-weight are both listed as supported, with no exception for the two together, so lower weights should finish first.
  docs: https://argo-cd.readthedocs.io/en/stable/user-guide/helm/#helm-hooks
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
