formatVersion: 2
claim: When the answer to its first write is lost, Helm leaves a pending release that it then refuses to upgrade.
group: failure
kind: frozen-release
steps:
  - op: install
    fault: {kind: drop, at: the release is marked pending-install}
  - op: upgrade
expect:
  helm:
    install:
      - fails
    upgrade:
      - fails
      - message contains "another operation"
  argocd:
    install:
      - is unsupported
  flux:
    install:
      - fails
    upgrade:
      - succeeds
      - ConfigMap/settings is created
