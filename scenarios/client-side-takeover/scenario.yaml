formatVersion: 2
claim: With --take-ownership and no server-side apply, Helm patches a custom resource from its live state, and then leaves it alone.
group: identity
kind: object-identity
steps:
  - op: install
    helm: {flags: [--server-side=false]}
  - op: install
    name: second-owner-install
    release: second
    set: [colour=red]
    helm: {flags: [--server-side=false, --take-ownership]}
  - op: upgrade
    name: unchanged-upgrade
    release: second
    helm: {flags: [--server-side=false, --take-ownership]}
expect:
  helm:
    second-owner-install:
      - succeeds
      - Widget/main changes spec.colour
    unchanged-upgrade:
      - succeeds
      - Widget/main keeps its content
  argocd or flux:
    second-owner-install:
      - succeeds
      - Widget/main changes spec.colour
