formatVersion: 2
claim: A forced replacement drops a key that was added by hand, and Helm 4 refuses it until the release has moved to client-side apply.
group: sync
links:
  - https://github.com/ansible-collections/kubernetes.core/issues/1163
steps:
  - op: install
    fault: {kind: edit, at: ConfigMap/done is created, object: ConfigMap/app, patch: '{"data": {"extra": "by-hand"}}'}
  - op: upgrade
    helm: {flags: [--force-replace]}
  - op: upgrade
    name: client-side-upgrade
    set: [mode=b]
    helm: {flags: [--force-replace, --server-side=false]}
  - op: upgrade
    name: later-upgrade
    set: [mode=c]
    helm: {flags: [--force-replace]}
expect:
  all:
    client-side-upgrade:
      - succeeds
      - ConfigMap/app is preserved
      - ConfigMap/app changes data.mode
    later-upgrade:
      - succeeds
      - ConfigMap/app changes data.mode
  helm@3:
    upgrade:
      - succeeds
      - ConfigMap/app changes data.extra
  helm@4:
    upgrade:
      - fails
      - message contains "force replace"
      - ConfigMap/app keeps its content
    client-side-upgrade:
      - ConfigMap/app changes data.extra
  argocd or flux:
    upgrade:
      - succeeds
      - ConfigMap/app keeps its content
