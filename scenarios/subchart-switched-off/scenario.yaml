formatVersion: 2
claim: Switching a subchart off by its condition deletes its objects, and leaves its hook behind.
group: uninstall
kind: leftovers
steps:
  - op: install
  - op: upgrade
    set: [store.enabled=false]
  - op: uninstall
    helm: {noHooks: true}
expect:
  all:
    upgrade:
      - succeeds
      - ConfigMap/store is deleted
      - ConfigMap/store-setup is left behind
