formatVersion: 2
claim: A comma after the last event drops the whole object under every engine.
group: parsing
tags:
  - control
kind: annotation-parsing
links:
  - https://github.com/helm/helm/blob/v3.22.1/pkg/releaseutil/manifest_sorter.go
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - ConfigMap/app is created
      - ConfigMap/seed is never created
