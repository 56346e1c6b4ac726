formatVersion: 2
claim: Every engine reads the weights "+5" and "05" as 5, and " 5" and "1.5" as 0.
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
      - ConfigMap/spaced is created before ConfigMap/pre-one is created
      - ConfigMap/pre-one is created before ConfigMap/plus is created
      - ConfigMap/tenths is created before ConfigMap/post-one is created
      - ConfigMap/post-one is created before ConfigMap/padded is created
