formatVersion: 2
claim: After a failed install, an atomic upgrade that fails has nothing to roll back to, and install --replace starts afresh.
group: rollback
steps:
  - op: install
  - op: upgrade
    helm: {atomic: true}
  - op: install
    name: replace-install
    set: [broken=false]
    helm: {flags: [--replace]}
expect:
  all:
    install:
      - fails
    upgrade:
      - fails
    replace-install:
      - succeeds
      - ConfigMap/app exists
  helm:
    upgrade:
      - message contains "unable to find a previously successful release"
