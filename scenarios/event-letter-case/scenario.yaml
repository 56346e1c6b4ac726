formatVersion: 2
claim: Helm runs a hook whose event has capital letters, and Argo CD ignores the object.
group: parsing
kind: annotation-parsing
links:
  - https://github.com/helm/helm/blob/v3.22.1/pkg/releaseutil/manifest_sorter.go
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
  helm:
    install:
      - ConfigMap/seed is created before ConfigMap/app is created
  argocd:
    install:
      - ConfigMap/seed is never created
