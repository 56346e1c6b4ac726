formatVersion: 2
claim: Helm refuses to adopt its own hook as a plain object, and Argo CD keeps the object and succeeds.
group: identity
kind: object-identity
links:
  - https://github.com/helm/helm/issues/8944
documents:
  F15: holds
steps:
  - op: install
  - op: upgrade
    set:
      - hook=false
expect:
  all:
    install:
      - succeeds
    upgrade:
      - ConfigMap/settings is preserved
  helm:
    upgrade:
      - fails
      - message contains "invalid ownership metadata"
  argocd:
    upgrade:
      - succeeds
  flux:
    upgrade:
      - succeeds
      - ConfigMap/settings is preserved
