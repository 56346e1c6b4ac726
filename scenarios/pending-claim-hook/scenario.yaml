formatVersion: 2
claim: Argo CD waits for a hook claim to bind before it creates the only consumer, and Helm does not wait.
group: waiting
kind: health-gate
links:
  - https://github.com/stackrox/stackrox/issues/5191
documents:
  H8: holds
steps:
  - op: install
expect:
  all:
    install:
      - PersistentVolumeClaim/data is created
  helm:
    install:
      - succeeds
      - Deployment/web is created
  argocd:
    install:
      - is stuck
      - Deployment/web is never created
