formatVersion: 2
claim: Helm reports success when its last write to the release's record is refused, and then refuses every upgrade.
group: failure
kind: frozen-release
links:
  - https://github.com/helm/helm/issues/6939
steps:
  - op: install
    fault: {kind: refuse, at: the release is marked deployed}
  - op: upgrade
    set: [mode=b]
expect:
  helm:
    install:
      - succeeds
    upgrade:
      - fails
      - message contains "another operation"
  argocd:
    install:
      - is unsupported
  flux:
    install:
      - succeeds
    upgrade:
      - succeeds
