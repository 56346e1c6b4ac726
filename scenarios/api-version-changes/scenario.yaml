formatVersion: 2
claim: An object that an upgrade moves to another version of its API group stays the same object, except under Helm 4 before 4.1.1, which deletes it.
group: identity
links:
  - https://github.com/helm/helm/issues/31768
changes:
  - engine: helm
    before: 4.1.0
    after: 4.1.1
    link: https://github.com/helm/helm/issues/31768
    what: An upgrade no longer deletes an object whose API version changed.
steps:
  - op: install
  - op: upgrade
    set: [version=v1]
expect:
  all:
    install:
      - succeeds
      - Widget/main is created
    upgrade:
      - succeeds
  helm@3 or helm >=4.1.1 or argocd or flux:
    upgrade:
      - Widget/main is preserved
  helm >=4.0.0 <4.1.1:
    upgrade:
      - Widget/main is deleted
