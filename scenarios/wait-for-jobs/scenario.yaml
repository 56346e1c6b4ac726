formatVersion: 2
claim: With --wait-for-jobs a post hook waits for a plain Job, whose failure Helm 4 reports at once and Helm 3 only as a timeout.
group: waiting
steps:
  - op: install
    helm: {wait: true, flags: [--wait-for-jobs]}
  - op: upgrade
    set: [run=b, script=false]
    helm: {wait: true, flags: [--wait-for-jobs]}
  - op: rollback
    helm: {wait: true, flags: [--wait-for-jobs]}
expect:
  all:
    install:
      - succeeds
      - Job/work-a succeeds before ConfigMap/done is created
    upgrade:
      - fails
      - Job/work-b fails
      - ConfigMap/done is never created
  helm:
    rollback:
      - succeeds
      - Job/work-a succeeds before ConfigMap/done is created
  helm@3:
    upgrade:
      - times out
  helm >=4.1.1:
    upgrade:
      - does not time out
