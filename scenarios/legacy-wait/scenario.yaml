formatVersion: 2
claim: Helm 4's legacy wait, like Helm 3's only one, holds a post hook back for a plain Job, and sees a StatefulSet through its install, scaling and removal.
group: waiting
steps:
  - op: install
    helm: {flags: [--wait=legacy, --wait-for-jobs]}
  - op: upgrade
    set: [replicas=2]
    helm: {flags: [--wait=legacy]}
  - op: uninstall
    helm: {flags: [--wait=legacy]}
expect:
  all:
    install:
      - succeeds
      - Job/seed succeeds before Job/check is created
    upgrade:
      - succeeds
      - StatefulSet/store changes spec.replicas
    uninstall:
      - succeeds
      - StatefulSet/store is gone
  helm:
    install:
      - does not time out
    upgrade:
      - does not time out
    uninstall:
      - does not time out
