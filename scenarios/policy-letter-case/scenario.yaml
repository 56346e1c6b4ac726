formatVersion: 2
claim: Helm honours a delete policy that has capital letters, and Argo CD does not.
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
      - ConfigMap/seed is created
  helm:
    install:
      - ConfigMap/seed is absent
  argocd:
    install:
      - ConfigMap/seed is left behind
