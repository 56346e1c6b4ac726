formatVersion: 2
claim: On an upgrade, a hook with the policy `never` fails Helm 3, is kept by Helm 4 and is recreated by Argo CD.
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
      - Secret/keep-default is recreated
  helm:
    install:
      - Secret/keep-default is created before Secret/keep-never is created
    upgrade:
      - Secret/keep-never is preserved
  helm@3:
    upgrade:
      - fails
      - message contains "already exists"
      - Secret/keep-never is rejected
  helm@4:
    upgrade:
      - succeeds
  argocd:
    upgrade:
      - succeeds
      - Secret/keep-never is recreated
