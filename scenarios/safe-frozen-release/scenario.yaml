formatVersion: 2
claim: A plain Job named after a value runs again under every engine when that value changes.
group: sync
tags:
  - safe-pattern
kind: frozen-release
steps:
  - op: install
  - op: upgrade
    set:
      - version=two
expect:
  all:
    install:
      - succeeds
      - Job/migrate-one is created
    upgrade:
      - succeeds
      - Job/migrate-two is created
      - Job/migrate-one is deleted
