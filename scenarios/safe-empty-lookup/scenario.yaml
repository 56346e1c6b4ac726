formatVersion: 2
claim: A password that comes from values stays the same under every engine.
group: sync
tags:
  - safe-pattern
kind: empty-lookup
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - Secret/db is created
    upgrade:
      - succeeds
      - Secret/db is preserved
      - Secret/db keeps its content
