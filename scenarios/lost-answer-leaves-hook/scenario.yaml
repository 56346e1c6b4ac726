formatVersion: 2
claim: A hook whose creation lost its answer is in the way of the next attempt under Helm 3, and the other tools take it as their own.
group: failure
kind: create-or-apply
steps:
  - op: install
    fault: {kind: drop, at: Job/migrate is created}
    attempts: 2
expect:
  all:
    install:
      - Job/migrate is created 1 times
      - Job/migrate succeeds
  helm@3:
    install:
      - fails
      - message contains "already exists"
  helm@4:
    install:
      - succeeds
  argocd:
    install:
      - succeeds
  flux:
    install:
      - succeeds
