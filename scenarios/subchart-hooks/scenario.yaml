formatVersion: 2
claim: A subchart's hooks run with the parent's, in one order by weight.
group: order
tags: [control]
documents:
  H14: holds
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - ConfigMap/sub-first is created before ConfigMap/parent is created
      - ConfigMap/parent is created before ConfigMap/sub-last is created
      - ConfigMap/sub-last is created before ConfigMap/app is created
