formatVersion: 2
claim: The resource policy `keep` saves no hook from its delete policy under any engine.
group: cleanup
tags: [control]
documents:
  H11: contradicted
  H16: holds
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - ConfigMap/replaced exists
      - ConfigMap/removed is deleted
      - ConfigMap/removed is absent
    upgrade:
      - succeeds
      - ConfigMap/replaced is recreated
      - ConfigMap/removed is absent
