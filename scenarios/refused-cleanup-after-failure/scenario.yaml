formatVersion: 2
claim: When a hook fails and one deletion of the clean-up is refused, the other hook is still deleted.
group: failure
kind: failure-cleanup
steps:
  - op: install
  - op: upgrade
    set: [hooks=a]
    fault: {kind: refuse, at: Job/later-a is deleted}
  - op: upgrade
    name: next-upgrade
    set: [hooks=b]
    fault: {kind: refuse, at: ConfigMap/earlier-b is deleted}
expect:
  all:
    upgrade:
      - fails
      - Job/later-a is left behind
      - ConfigMap/earlier-a is gone
    next-upgrade:
      - fails
      - ConfigMap/earlier-b is left behind
      - Job/later-b is gone
