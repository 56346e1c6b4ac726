formatVersion: 2
claim: A password that is given in the values survives the takeover under every engine, and its Secret is not recreated.
group: adopt
tags: [safe-pattern]
kind: empty-lookup
steps:
  - op: install
    set: [password=example]
  - op: adopt
expect:
  all:
    install:
      - succeeds
      - Secret/db is created
    adopt:
      - succeeds
      - Secret/db is preserved
      - Secret/db keeps its content
