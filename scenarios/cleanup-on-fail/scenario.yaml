formatVersion: 2
claim: With --cleanup-on-fail, a failed upgrade or rollback deletes the objects that it created, but does not bring back one that it removed.
group: rollback
steps:
  - op: install
    helm:
      flags: [--atomic]
  - op: upgrade
    set: [extra=new, script=false]
    helm: {flags: [--cleanup-on-fail]}
  - op: upgrade
    name: mended-upgrade
    set: [extra=new]
  - op: upgrade
    name: next-upgrade
    set: [extra=newer, mode=b]
  - op: rollback
    helm: {flags: [--cleanup-on-fail]}
    fault: {kind: refuse, at: ConfigMap/app is updated}
expect:
  all:
    upgrade:
      - fails
      - Job/check-new-false fails
      - ServiceAccount/old is absent
    mended-upgrade:
      - succeeds
      - ServiceAccount/new exists
  helm:
    upgrade:
      - Job/check-new-false fails before ServiceAccount/new is deleted
    rollback:
      - fails
      - ServiceAccount/new is created
      - ServiceAccount/new is absent
      - ServiceAccount/newer is preserved
  argocd or flux:
    upgrade:
      - ServiceAccount/new is left behind
