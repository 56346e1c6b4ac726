formatVersion: 2
claim: A random value puts the app out of sync at each new render, so an empty commit starts an automated sync and its hooks.
group: sync
tags:
  - control
documents:
  A16: holds
steps:
  - op: install
  - op: upgrade
    argocd:
      sync: automated
expect:
  all:
    install:
      - succeeds
    upgrade:
      - succeeds
      - Secret/db changes data.password
      - ConfigMap/marker is recreated
