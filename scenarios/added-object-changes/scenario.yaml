formatVersion: 2
claim: An object that one upgrade adds can be changed by the next, except under Helm 4.0.0, which then conflicts with itself.
group: sync
links:
  - https://github.com/helm/helm/issues/31516
changes:
  - engine: helm
    before: 4.0.0
    after: 4.0.1
    link: https://github.com/helm/helm/issues/31516
    what: An upgrade creates a new object with server-side apply, as it later changes it.
steps:
  - op: install
  - op: upgrade
    set: [mode=a]
  - op: upgrade
    name: next-upgrade
    set: [mode=b]
expect:
  all:
    upgrade:
      - ConfigMap/added is created
  helm >=4.0.0 <4.0.1:
    next-upgrade:
      - fails
  helm@3 or helm >=4.0.1 or argocd or flux:
    next-upgrade:
      - succeeds
      - ConfigMap/added changes data.mode
