formatVersion: 2
claim: A generated password that the chart reuses with `lookup` survives a Helm upgrade, but changes with each commit under Argo CD.
group: sync
tags: [headline]
kind: empty-lookup
links:
  - https://github.com/argoproj/argo-cd/issues/5202
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
    upgrade:
      - succeeds
      - Secret/db is preserved
  helm:
    upgrade:
      - Secret/db keeps its content
  argocd:
    upgrade:
      - Secret/db changes data.password
