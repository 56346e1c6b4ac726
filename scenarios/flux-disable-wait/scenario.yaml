formatVersion: 2
claim: With disableWait, Flux creates the post-install hook that a Deployment needs, as Helm does by default, while Argo CD waits for ever.
group: flux
kind: health-gate
links:
  - https://github.com/fluxcd/helm-controller/issues/249
documents:
  F2: holds
steps:
  - op: install
    helm:
      wait: false
expect:
  flux or helm:
    install:
      - succeeds
      - Deployment/web is created before ConfigMap/bootstrap is created
  argocd:
    install:
      - is stuck
      - ConfigMap/bootstrap is never created
