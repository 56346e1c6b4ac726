formatVersion: 2
claim: A release whose last upgrade failed is removed whole, and after that only Helm 4 heeds --ignore-not-found in a dry run.
group: uninstall
steps:
  - op: install
    helm: {flags: [--wait-for-jobs]}
  - op: upgrade
    name: hookless-upgrade
    set: [broken=true]
    helm: {noHooks: true}
  - op: upgrade
  - op: uninstall
    helm: {flags: [--keep-history]}
  - op: uninstall
    name: purging-uninstall
  - op: uninstall
    name: ignoring-uninstall
    helm: {flags: [--dry-run, --ignore-not-found]}
  - op: uninstall
    name: dry-uninstall
    helm: {flags: [--dry-run]}
  - op: uninstall
    name: last-uninstall
expect:
  all:
    upgrade:
      - fails
    uninstall:
      - succeeds
      - ConfigMap/app is gone
    last-uninstall:
      - fails
  helm:
    hookless-upgrade:
      - succeeds
    dry-uninstall:
      - fails
  helm@3:
    ignoring-uninstall:
      - fails
  helm >=4.3.3:
    ignoring-uninstall:
      - succeeds
