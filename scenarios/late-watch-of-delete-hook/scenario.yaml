formatVersion: 2
claim: A tool that hears late of a post-delete Job still waits for its end before it cleans up the hooks.
group: failure
links:
  - https://github.com/argoproj/argo-cd/issues/29100
steps:
  - op: install
  - op: uninstall
    fault: {kind: lag, at: Job/cleanup is created, until: Job/cleanup succeeds}
expect:
  helm or argocd:
    uninstall:
      - succeeds
      - Job/cleanup is created 1 times
      - Job/cleanup succeeds before ConfigMap/checklist is deleted
      - Job/cleanup is absent
  flux:
    uninstall:
      - is unsupported
