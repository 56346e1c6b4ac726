formatVersion: 2
claim: A Deployment that needs what a post-install hook creates installs under Helm, but waits for ever under Argo CD.
group: waiting
tags: [headline]
kind: health-gate
links:
  - https://github.com/argoproj/argo-cd/issues/17604
  - https://github.com/argoproj/argo-cd/issues/4288
documents:
  F1: holds
  A19: holds
steps:
  - op: install
expect:
  helm:
    install:
      - succeeds
      - Deployment/web is created before ConfigMap/bootstrap is created
  argocd:
    install:
      - is stuck
      - Deployment/web is created
      - ConfigMap/bootstrap is never created
  flux:
    install:
      - fails
      - times out
      - Deployment/web is created
      - ConfigMap/bootstrap is never created
