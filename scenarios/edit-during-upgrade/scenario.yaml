formatVersion: 2
claim: An edit by hand during an upgrade fails Helm 4 with a conflict, and the other tools overwrite it.
group: failure
kind: create-or-apply
links:
  - https://github.com/k3s-io/helm-controller/issues/343
steps:
  - op: install
  - op: upgrade
    set: [mode=b]
    fault: {kind: edit, at: Job/migrate is created, object: ConfigMap/settings, patch: '{"data": {"mode": "by-hand"}}'}
expect:
  helm@3:
    upgrade:
      - succeeds
  helm@4:
    upgrade:
      - fails
      - ConfigMap/settings is rejected
      - message contains "kubectl-patch"
  argocd:
    upgrade:
      - succeeds
  flux:
    upgrade:
      - succeeds
