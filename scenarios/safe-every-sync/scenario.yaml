formatVersion: 2
claim: A Job on both install and upgrade that brings its own account runs once a step under every engine.
group: sync
kind: every-sync
tags: [safe-pattern]
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - ServiceAccount/migrate exists while Job/migrate runs
      - Job/migrate succeeds
      - ServiceAccount/migrate is absent
      - Job/migrate is absent
    upgrade:
      - succeeds
      - ServiceAccount/migrate exists while Job/migrate runs
      - Job/migrate succeeds
      - ServiceAccount/migrate is absent
      - Job/migrate is absent
      - ServiceAccount/operator is preserved
