formatVersion: 2
claim: Helm runs both of two hooks that share a name, and Argo CD keeps only the last.
group: identity
kind: object-identity
links:
  - https://github.com/sse-secure-systems/connaisseur/issues/764
steps:
  - op: install
expect:
  helm or argocd:
    install:
      - succeeds
      - ConfigMap/settings exists
  helm:
    install:
      - ConfigMap/settings is created before ConfigMap/app is created
      - ConfigMap/settings is created 2 times
  argocd:
    install:
      - ConfigMap/app is created before ConfigMap/settings is created
  flux:
    install:
      - fails
