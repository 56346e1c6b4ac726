formatVersion: 2
claim: One unknown event in the list drops the whole object under every engine.
group: parsing
tags:
  - control
kind: annotation-parsing
links:
  - https://github.com/fluxcd/flux2/issues/4756
  - https://github.com/helm/helm/blob/v3.22.1/pkg/releaseutil/manifest_sorter.go
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - ConfigMap/app is created
      - ConfigMap/seed is never created
