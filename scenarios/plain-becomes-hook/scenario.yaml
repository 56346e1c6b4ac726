formatVersion: 2
claim: When a plain object becomes a pre-upgrade hook, Helm creates the hook and then deletes it as a removed object.
group: identity
kind: object-identity
links:
  - https://github.com/helm/helm/issues/11608
  - https://github.com/helm/helm/issues/12799
  - https://github.com/helm/helm/issues/31067
steps:
  - op: install
  - op: upgrade
    set:
      - hook=true
expect:
  all:
    upgrade:
      - succeeds
      - ConfigMap/settings is gone before ConfigMap/settings is created
  helm:
    upgrade:
      - ConfigMap/settings is absent
  argocd:
    upgrade:
      - ConfigMap/settings exists
