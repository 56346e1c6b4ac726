formatVersion: 2
claim: When a post-delete hook is refused, Helm and Flux drop the release all the same, so that no attempt can run the hook.
group: failure
tags: [unreported]
kind: delete-hooks
bug:
  engine: helm
  expected: The hooks page leaves out that the release is purged even if a post-delete hook fails, so that the hook cannot be tried again.
  docs: https://helm.sh/docs/topics/charts_hooks/
steps:
  - op: install
  - op: uninstall
    fault: {kind: refuse, at: Job/cleanup is created}
    attempts: 2
expect:
  helm:
    uninstall:
      - ConfigMap/settings is deleted
      - Job/cleanup is never created
  argocd:
    uninstall:
      - succeeds
      - Job/cleanup succeeds
  flux:
    uninstall:
      - ConfigMap/settings is deleted
      - Job/cleanup is never created
