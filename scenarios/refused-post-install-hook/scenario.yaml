formatVersion: 2
claim: When a post-install hook is refused, the next attempt under Flux is an upgrade, which never runs that hook; under Helm an uninstall comes first.
group: failure
kind: skipped-hooks
steps:
  - op: install
    fault: {kind: refuse, at: Job/seed is created}
    attempts: 2
expect:
  helm:
    install:
      - succeeds
      - Job/seed succeeds
  argocd:
    install:
      - succeeds
      - Job/seed succeeds
  flux:
    install:
      - succeeds
      - Job/seed is never created
