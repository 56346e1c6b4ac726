formatVersion: 2
claim: When a finalizer holds an object, Flux lets the release go after one timeout, as Helm does with --wait, while Argo CD waits for ever.
group: flux
kind: leftovers
links:
  - https://github.com/fluxcd/helm-controller/issues/1021
documents:
  F13: contradicted
steps:
  - op: install
  - op: uninstall
    helm:
      wait: true
expect:
  all:
    install:
      - succeeds
    uninstall:
      - ConfigMap/app is deleted
      - ConfigMap/app is never gone
  flux or helm:
    uninstall:
      - fails
      - times out
  argocd:
    uninstall:
      - is stuck
