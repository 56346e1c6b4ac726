formatVersion: 2
claim: An object that takes a new name when it turns from plain into a hook, or back, arrives under every engine.
group: identity
tags:
  - safe-pattern
kind: object-identity
steps:
  - op: install
  - op: upgrade
    name: to-hook
    set:
      - hook=true
  - op: upgrade
    name: to-plain
    set:
      - hook=false
expect:
  all:
    install:
      - succeeds
      - ConfigMap/settings exists
    to-hook:
      - succeeds
      - ConfigMap/settings-hook exists
      - ConfigMap/settings is absent
    to-plain:
      - succeeds
      - ConfigMap/settings exists
