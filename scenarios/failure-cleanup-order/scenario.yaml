formatVersion: 2
claim: After a failed hook Helm cleans up first to last, so Helm 3 and Flux wait for a claim that a finished Job holds, and report a timeout in place of the failure.
group: cleanup
tags:
  - explored
  - unreported
kind: failure-cleanup
links:
  - https://github.com/helm/helm/blob/v3.22.1/pkg/action/hooks.go
  - https://github.com/helm/helm/pull/30673
bug:
  engine: helm
  harm: 3
  shows: {install: times out}
  function: pkg/action.(*Configuration).deleteHooksByPolicy
  expected: A failed hook fails the release, and hooks marked hook-succeeded that did succeed are deleted.
  docs: https://helm.sh/docs/topics/charts_hooks/
steps:
  - op: install
expect:
  all:
    install:
      - fails
      - Job/verify fails
  helm >=3.19.0 <4.0.0 or flux:
    install:
      - times out
      - PersistentVolumeClaim/data is deleted
      - Job/migrate is never deleted
      - PersistentVolumeClaim/data is blocked
  helm@4:
    install:
      - does not time out
      - PersistentVolumeClaim/data is deleted before Job/migrate is deleted
      - message contains "Job Failed"
  argocd:
    install:
      - PersistentVolumeClaim/data is never deleted
