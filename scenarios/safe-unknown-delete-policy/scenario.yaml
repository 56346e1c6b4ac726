formatVersion: 2
claim: A plain Secret with the resource policy `keep` survives an upgrade, an uninstall and a new install under every engine.
group: cleanup
kind: unknown-delete-policy
tags: [safe-pattern]
documents:
  A9: holds
steps:
  - op: install
  - op: upgrade
  - op: uninstall
  - op: install
    name: reinstall
expect:
  all:
    install:
      - succeeds
      - Secret/credentials is created
    upgrade:
      - succeeds
      - Secret/credentials is preserved
    uninstall:
      - succeeds
      - Secret/credentials is left behind
      - ConfigMap/app is absent
    reinstall:
      - succeeds
      - Secret/credentials is preserved
