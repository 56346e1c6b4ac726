formatVersion: 2
claim: A client-side upgrade leaves an edit by hand in a custom resource, which then blocks Helm 4's move to server-side apply until conflicts are forced.
group: sync
steps:
  - op: install
    helm: {flags: [--server-side=false]}
    fault: {kind: edit, at: ConfigMap/done is created, object: Widget/main, patch: '{"spec": {"colour": "by-hand"}}'}
  - op: upgrade
    set: [size=2]
  - op: upgrade
    name: server-side-upgrade
    helm: {flags: [--server-side=true]}
  - op: upgrade
    name: forced-upgrade
    helm: {flags: [--server-side=true, --force-conflicts]}
expect:
  all:
    upgrade:
      - succeeds
      - Widget/main changes spec.size
  helm@3:
    server-side-upgrade:
      - is unsupported
    forced-upgrade:
      - is unsupported
  helm@4:
    server-side-upgrade:
      - fails
      - Widget/main is rejected
      - message contains ".spec.colour"
    forced-upgrade:
      - succeeds
      - Widget/main changes spec.colour
  argocd or flux:
    upgrade:
      - Widget/main changes spec.colour
