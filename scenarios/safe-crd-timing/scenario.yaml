formatVersion: 2
claim: A CRD in crds/ with plain custom resources installs, and survives an upgrade, under every engine.
group: crds
tags:
  - safe-pattern
kind: crd-timing
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - CustomResourceDefinition/widgets.safe-crd-timing.example.com is created before Widget/sample is created
    upgrade:
      - succeeds
      - CustomResourceDefinition/widgets.safe-crd-timing.example.com is preserved
      - Widget/sample is preserved
