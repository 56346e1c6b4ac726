formatVersion: 2
claim: A weight that is not one integer counts as 0 under every engine.
group: parsing
tags: [control]
links:
  - https://github.com/helm/helm/issues/13641
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - ConfigMap/app is created before ConfigMap/minus-one is created
      - ConfigMap/minus-one is created before ConfigMap/list is created
      - ConfigMap/list is created before ConfigMap/one is created
