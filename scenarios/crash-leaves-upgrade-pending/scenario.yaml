formatVersion: 2
claim: Helm, killed in an upgrade, refuses the next one, while Argo CD and Flux go on by themselves.
group: failure
kind: frozen-release
links:
  - https://github.com/helm/helm/issues/8987
  - https://github.com/helm/helm/issues/32585
races:
  argocd@2: A controller that has just started may read the Application before its project, and then fails the sync that was under way.
steps:
  - op: install
  - op: upgrade
    set: [mode=b]
    fault: {kind: crash, when: after, at: ConfigMap/settings is updated}
  - op: upgrade
    name: next-upgrade
    set: [mode=c]
expect:
  helm:
    upgrade:
      - fails
      - ConfigMap/settings changes data.mode
    next-upgrade:
      - fails
      - message contains "another operation"
  argocd:
    next-upgrade:
      - succeeds
      - ConfigMap/settings changes data.mode
  flux:
    upgrade:
      - succeeds
    next-upgrade:
      - succeeds
      - ConfigMap/settings changes data.mode
