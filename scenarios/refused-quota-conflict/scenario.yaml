formatVersion: 2
claim: Helm and Flux repeat a creation that meets a conflict over a quota, while Argo CD fails.
group: failure
kind: create-or-apply
links:
  - https://github.com/helm/helm/issues/32087
changes:
  - engine: helm
    before: 4.2.3
    after: 4.2.4
    link: https://github.com/helm/helm/issues/32087
    what: A creation that meets a conflict over a quota is repeated again.
steps:
  - op: install
    fault: {kind: refuse, status: 409, at: ConfigMap/settings is created}
expect:
  helm >=4.0.0 <4.2.4:
    install:
      - fails
  helm@3 or helm >=4.2.4 or flux >=1.7.0:
    install:
      - succeeds
      - ConfigMap/settings is created
  argocd:
    install:
      - fails
      - ConfigMap/settings is never created
  flux <1.6.3:
    install:
      - fails
      - ConfigMap/settings is never created
