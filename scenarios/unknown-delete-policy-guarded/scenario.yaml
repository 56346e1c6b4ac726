formatVersion: 2
claim: An `if .Release.IsInstall` guard keeps hooks out of a Helm upgrade, but not out of an Argo CD sync.
group: cleanup
kind: unknown-delete-policy
tags: [founding]
links:
  - https://github.com/helm/community/pull/403
  - https://github.com/helm/helm/issues/13627
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - Secret/keep-default is created before ConfigMap/app is created
      - Secret/keep-never is created before ConfigMap/app is created
      - Secret/keep-default exists
      - Secret/keep-never exists
    upgrade:
      - succeeds
  helm:
    install:
      - Secret/keep-default is created before Secret/keep-never is created
    upgrade:
      - Secret/keep-default is preserved
      - Secret/keep-never is preserved
  argocd:
    upgrade:
      - Secret/keep-default is recreated
      - Secret/keep-never is recreated
