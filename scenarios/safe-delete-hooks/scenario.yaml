formatVersion: 2
claim: One self-contained Job whose only event is post-delete runs and is removed under every engine.
group: uninstall
tags:
  - safe-pattern
kind: delete-hooks
documents:
  A3: holds
steps:
  - op: install
  - op: uninstall
expect:
  all:
    install:
      - succeeds
      - Job/cleanup is never created
    uninstall:
      - succeeds
      - ConfigMap/app is gone before Job/cleanup is created
      - Job/cleanup succeeds
      - Job/cleanup is absent
