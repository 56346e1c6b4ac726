formatVersion: 2
claim: Helm leaves a hook object behind on uninstall, and Argo CD deletes it with the Application.
group: uninstall
kind: leftovers
links:
  - https://github.com/helm/helm/issues/2777
  - https://github.com/helm/helm/issues/5367
  - https://github.com/helm/helm/issues/9206
documents:
  H10: holds
steps:
  - op: install
  - op: uninstall
expect:
  all:
    install:
      - succeeds
      - ConfigMap/seed exists
    uninstall:
      - succeeds
      - ConfigMap/app is absent
  helm:
    uninstall:
      - ConfigMap/seed is left behind
  argocd:
    uninstall:
      - ConfigMap/seed is deleted
      - ConfigMap/seed is absent
