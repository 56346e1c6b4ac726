formatVersion: 2
claim: A pre-install hook that an upgrade adds is never created by Helm, but is by Argo CD.
group: sync
kind: every-sync
links:
  - https://github.com/helm/helm/issues/8401
  - https://github.com/temporalio/helm-charts/issues/476
documents:
  A13: holds
steps:
  - op: install
  - op: upgrade
    set: [credentials=true]
expect:
  all:
    install:
      - succeeds
      - Secret/credentials is never created
    upgrade:
      - succeeds
  helm:
    upgrade:
      - Secret/credentials is never created
  argocd:
    upgrade:
      - Secret/credentials is created
