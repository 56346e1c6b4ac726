formatVersion: 2
claim: After --keep-history Helm refuses a plain install, while upgrade --install and install --replace both start afresh and run the install hooks.
group: uninstall
steps:
  - op: install
  - op: uninstall
    helm: {flags: [--keep-history]}
  - op: install
    name: second-install
  - op: upgrade
    name: install-or-upgrade
    helm: {flags: [--install]}
  - op: uninstall
    name: second-keeping-uninstall
    helm: {flags: [--keep-history]}
  - op: install
    name: replace-install
    helm: {flags: [--replace]}
  - op: uninstall
    name: last-keeping-uninstall
    helm: {flags: [--keep-history]}
  - op: uninstall
    name: repeated-uninstall
    helm: {flags: [--keep-history]}
  - op: uninstall
    name: purging-uninstall
expect:
  all:
    uninstall:
      - succeeds
      - ConfigMap/app is deleted
  helm:
    second-install:
      - fails
      - message contains "name that is still in use"
    install-or-upgrade:
      - succeeds
      - ConfigMap/first is recreated
      - ConfigMap/app is created
    replace-install:
      - succeeds
      - ConfigMap/first is recreated
      - ConfigMap/app is created
    repeated-uninstall:
      - fails
      - message contains "already deleted"
    purging-uninstall:
      - succeeds
  argocd or flux:
    second-install:
      - succeeds
      - ConfigMap/app is created
