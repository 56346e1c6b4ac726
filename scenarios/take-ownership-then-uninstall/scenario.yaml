formatVersion: 2
claim: When another release has taken an object over, the uninstall of its first owner deletes it under Helm 3 and spares it under Helm 4.
group: uninstall
steps:
  - op: install
  - op: install
    name: new-owner-install
    release: new
    helm: {flags: [--take-ownership]}
  - op: uninstall
expect:
  all:
    new-owner-install:
      - succeeds
      - ConfigMap/shared is preserved
    uninstall:
      - succeeds
  helm@3:
    uninstall:
      - ConfigMap/shared is deleted
  helm >=4.3.3:
    uninstall:
      - ConfigMap/shared is preserved
