formatVersion: 2
claim: Two sets of annotations that name the same phase, order and policy give one result under every engine.
group: parsing
kind: mixed-annotations
tags: [safe-pattern]
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - ConfigMap/schema is created before ConfigMap/load is created
      - ConfigMap/load is created before ConfigMap/app is created
    upgrade:
      - succeeds
      - ConfigMap/schema is created before ConfigMap/load is created
      - ConfigMap/schema is recreated
      - ConfigMap/load is recreated
