formatVersion: 2
claim: The made-up delete policy `never` protects a hook under Helm, while Argo CD deletes and recreates the hook on every sync.
group: cleanup
kind: unknown-delete-policy
tags: [founding]
links:
  - https://github.com/helm/community/pull/403
  - https://github.com/helm/helm/issues/13627
documents:
  A9: holds
  A11: contradicted
  A22: holds
  H10: holds
  H11: contradicted
  H16: holds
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
      - Secret/keep-default is created before ConfigMap/app is created
      - Secret/keep-never is created before ConfigMap/app is created
      - Secret/keep-default exists
      - Secret/keep-never exists
    upgrade:
      - succeeds
    uninstall:
      - succeeds
      - ConfigMap/app is absent
      - Secret/keep-default is left behind
      - Secret/keep-never is left behind
    reinstall:
      - Secret/keep-default is recreated
  helm:
    install:
      - Secret/keep-default is created before Secret/keep-never is created
    upgrade:
      - Secret/keep-default is preserved
      - Secret/keep-never is preserved
    reinstall:
      - Secret/keep-never is preserved
  helm@3:
    reinstall:
      - fails
      - message contains "already exists"
      - Secret/keep-never is rejected
      - ConfigMap/app is never created
  helm@4:
    reinstall:
      - succeeds
      - ConfigMap/app is created
  argocd:
    upgrade:
      - Secret/keep-default is recreated
      - Secret/keep-never is recreated
    reinstall:
      - succeeds
      - Secret/keep-never is recreated
