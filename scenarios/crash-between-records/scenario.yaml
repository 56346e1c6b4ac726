formatVersion: 2
claim: A crash after Helm has marked the old revision superseded leaves no deployed one, and Flux gets past that by itself.
group: failure
steps:
  - op: install
  - op: upgrade
    set: [mode=b]
    fault: {kind: crash, when: after, at: the release is marked superseded}
expect:
  helm:
    upgrade:
      - fails
      - ConfigMap/settings changes data.mode
  argocd:
    upgrade:
      - is unsupported
  flux:
    upgrade:
      - succeeds
