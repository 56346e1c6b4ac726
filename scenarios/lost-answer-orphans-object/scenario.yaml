formatVersion: 2
claim: An object that a failed upgrade has created is never deleted by Helm or Flux once the change is reverted.
group: failure
kind: leftovers
links:
  - https://github.com/helm/helm/issues/11748
steps:
  - op: install
  - op: upgrade
    set: [hasNew=true]
    fault: {kind: drop, at: ConfigMap/new is created}
  - op: upgrade
    name: revert
    set: [hasNew=false]
expect:
  all:
    upgrade:
      - fails
      - ConfigMap/new is created
    revert:
      - succeeds
  helm:
    revert:
      - ConfigMap/new is left behind
  argocd:
    revert:
      - ConfigMap/new is deleted
  flux:
    revert:
      - ConfigMap/new is left behind
