formatVersion: 2
claim: With --take-ownership an upgrade takes over an object that is there already, which a dry run of its first owner's uninstall leaves alone.
group: identity
kind: object-identity
steps:
  - op: install
    set: [shared=true]
  - op: install
    name: second-install
    release: second
    set: [shared=false]
  - op: upgrade
    release: second
    set: [shared=true]
    helm: {flags: [--take-ownership]}
  - op: uninstall
    name: dry-uninstall
    helm: {flags: [--dry-run]}
expect:
  all:
    upgrade:
      - succeeds
      - ConfigMap/shared is preserved
    dry-uninstall:
      - ConfigMap/shared is preserved
