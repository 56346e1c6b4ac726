formatVersion: 2
claim: Helm runs a hook twice if its annotation names the event twice, and Argo CD runs it once.
group: parsing
tags:
  - explored
  - unreported
kind: annotation-parsing
links:
  - https://github.com/helm/helm/blob/v4.3.3/pkg/action/hooks.go
bug:
  engine: helm
  harm: 4
  shows: {install: Job/migrate is created 2 times}
  function: pkg/action.(*Configuration).execHookWithDelayedShutdown
  expected: The annotation lists the events at which a hook runs, and nothing suggests that naming one twice runs it twice.
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
  helm or flux:
    install:
      - Job/migrate is created 2 times
  argocd:
    install:
      - Job/migrate succeeds
      - Job/migrate is never deleted
