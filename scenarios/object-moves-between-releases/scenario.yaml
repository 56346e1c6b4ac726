formatVersion: 2
claim: An object moves from one release to another, and the new owner is deployed first.
group: identity
kind: object-identity
steps:
  - op: install
  - op: install
    name: new-owner
    release: new
  - op: upgrade
    set: [hasShared=false]
expect:
  all:
    install:
      - succeeds
      - ConfigMap/shared is created
  helm:
    new-owner:
      - fails
    upgrade:
      - ConfigMap/shared is deleted
  argocd:
    new-owner:
      - succeeds
    upgrade:
      - ConfigMap/shared is preserved
  flux:
    new-owner:
      - succeeds
    upgrade:
      - ConfigMap/shared is deleted
