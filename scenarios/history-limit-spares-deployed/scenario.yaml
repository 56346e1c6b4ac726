formatVersion: 2
claim: Failed upgrades under --history-max push out the revision that a rollback wants, but not the deployed one, so the next upgrade still removes a dropped object.
group: rollback
steps:
  - op: install
  - op: upgrade
    name: first-failure
    set: [mode=b, script=false]
    helm: {flags: [--history-max=2]}
  - op: upgrade
    name: second-failure
    set: [mode=c, script=false]
    helm: {flags: [--history-max=2]}
  - op: rollback
  - op: upgrade
    name: mended-upgrade
    set: [mode=d, hasOld=false]
    helm: {flags: [--history-max=2]}
expect:
  all:
    first-failure:
      - fails
    second-failure:
      - fails
    mended-upgrade:
      - succeeds
      - ConfigMap/old is deleted
      - ConfigMap/app changes data.mode
  helm:
    rollback:
      - fails
      - message contains "release has no 2 version"
