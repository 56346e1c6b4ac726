formatVersion: 2
claim: A stock Argo CD 3 leaves a chart's Endpoints out and calls the sync a success, while Helm and Argo CD 2 create them.
group: sync
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/manifests/base/config/argocd-cm.yaml
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - Service/database is created
  helm or argocd <3.0.0:
    install:
      - Endpoints/database is created
  argocd >=3.0.0:
    install:
      - Endpoints/database is never created
