formatVersion: 2
claim: When a finalizer holds the old hook, Helm 3 times out and Argo CD hangs, while Helm 4 without --wait writes to the dying object and reports success.
group: waiting
tags: [unreported]
kind: create-or-apply
links:
  - https://github.com/helm/helm/issues/6879
  - https://github.com/helm/helm/pull/11387
documents:
  H16: contradicted
bug:
  engine: helm
  harm: 1
  shows: {upgrade: succeeds}
  function: pkg/action.(*Configuration).deleteHookByPolicy
  expected: With before-hook-creation the previous object is deleted before the new hook is launched.
  docs: https://helm.sh/docs/topics/charts_hooks/#hook-deletion-policies
steps:
  - op: install
  - op: upgrade
    set:
      - version=two
expect:
  all:
    install:
      - succeeds
    upgrade:
      - ConfigMap/settings is deleted
      - ConfigMap/settings is never gone
      - ConfigMap/settings is never created
  helm <3.14.0:
    upgrade:
      - fails
      - message contains "object is being deleted"
  helm >=3.14.0 <4.0.0:
    upgrade:
      - fails
      - times out
  helm@4:
    upgrade:
      - succeeds
      - ConfigMap/settings changes data.version
  argocd:
    upgrade:
      - is stuck
  flux:
    upgrade:
      - fails
      - times out
      - ConfigMap/settings is deleted
      - ConfigMap/settings is never gone
      - ConfigMap/settings is never created
