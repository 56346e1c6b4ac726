formatVersion: 2
claim: A weight that is a YAML number fails the install under every engine.
group: parsing
tags:
  - control
kind: annotation-parsing
documents:
  H15: holds
steps:
  - op: install
expect:
  all:
    install:
      - fails
      - ConfigMap/seed is never created
      - ConfigMap/app is never created
