formatVersion: 2
claim: An account that lists the event of every Job that uses it is there for each of them.
group: cleanup
kind: cleanup-scope
tags: [safe-pattern]
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - Job/before succeeds
      - Job/after succeeds
      - ServiceAccount/setup exists while Job/before runs
      - ServiceAccount/setup exists while Job/after runs
      - ServiceAccount/setup is absent
