formatVersion: 2
claim: With --wait, Helm also holds back the post-install hook that a Deployment needs, until it times out.
group: waiting
kind: health-gate
links:
  - https://github.com/helm/helm/issues/7740
documents:
  H9: holds
steps:
  - op: install
    helm:
      wait: true
expect:
  all:
    install:
      - Deployment/web is created
      - ConfigMap/bootstrap is never created
  helm:
    install:
      - fails
      - times out
  argocd:
    install:
      - is stuck
