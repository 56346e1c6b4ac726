formatVersion: 1
claim: Every engine accepts a space after a comma, among events and among delete policies.
group: parsing
tags:
  - control
kind: annotation-parsing
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - ConfigMap/app is created before ConfigMap/seed is created
      - ConfigMap/seed is absent
