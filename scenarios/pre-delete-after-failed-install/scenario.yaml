formatVersion: 2
claim: Helm and Argo CD 3.6 start a pre-delete Job even if the install failed, and it waits for an account that was never created.
group: uninstall
kind: delete-hooks
links:
  - https://github.com/hashicorp/consul-helm/issues/418
steps:
  - op: install
  - op: uninstall
expect:
  all:
    install:
      - fails
      - ServiceAccount/operator is never created
  helm:
    uninstall:
      - fails
      - times out
      - Job/drain is rejected
  argocd <3.3.0:
    uninstall:
      - succeeds
      - Job/drain is never created
  argocd >=3.3.0:
    uninstall:
      - is stuck
      - Job/drain is rejected
