formatVersion: 2
claim: A release that a killed Helm has left uninstalling cannot be installed by Helm or by Flux.
group: failure
kind: frozen-release
links:
  - https://github.com/fluxcd/flux2/issues/4614
steps:
  - op: install
    engine: helm@4
  - op: uninstall
    engine: helm@4
    fault: {kind: crash, when: after, at: the release is marked uninstalling}
  - op: install
    name: again
expect:
  helm:
    uninstall:
      - fails
    again:
      - fails
      - message contains "name that is still in use"
  argocd:
    again:
      - succeeds
  flux:
    again:
      - fails
      - message contains "has no deployed releases"
