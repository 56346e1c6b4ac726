formatVersion: 2
claim: Hooks that delete themselves, and data marked both keep and Prune=false, leave the same objects under every engine.
group: uninstall
tags:
  - safe-pattern
kind: leftovers
steps:
  - op: install
  - op: upgrade
    set:
      - data=false
  - op: uninstall
expect:
  all:
    install:
      - succeeds
      - ConfigMap/seed is created
      - ConfigMap/seed is absent
    upgrade:
      - succeeds
      - ConfigMap/data is preserved
    uninstall:
      - succeeds
      - ConfigMap/app is absent
      - ConfigMap/seed is absent
      - ConfigMap/data is preserved
