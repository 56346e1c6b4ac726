formatVersion: 2
claim: Throwaway hooks that carry all three delete policies leave nothing behind after a successful deploy under any engine.
group: cleanup
tags:
  - safe-pattern
kind: failure-cleanup
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - ServiceAccount/migrator is absent
      - Job/migrate is absent
    upgrade:
      - succeeds
      - Job/migrate succeeds
      - ServiceAccount/migrator is absent
      - Job/migrate is absent
