formatVersion: 2
claim: Lower-case events and policies, each listed once, and quoted whole weights read the same under every engine.
group: parsing
tags:
  - safe-pattern
kind: annotation-parsing
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - ConfigMap/first is created before ConfigMap/second is created
      - ConfigMap/first is absent
      - ConfigMap/second is absent
