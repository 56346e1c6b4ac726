formatVersion: 2
claim: Argo CD's second sync deletes a pre-install claim that a Deployment holds, and waits for it without end.
group: identity
kind: hook-recreation
links:
  - https://github.com/helm/helm/issues/9590
steps:
  - op: install
    helm: {wait: true}
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - PersistentVolumeClaim/data is created before Deployment/db is created
  helm:
    upgrade:
      - succeeds
      - PersistentVolumeClaim/data is never deleted
      - PersistentVolumeClaim/data is preserved
  argocd:
    upgrade:
      - is stuck
      - PersistentVolumeClaim/data is deleted
      - PersistentVolumeClaim/data is never gone
