formatVersion: 2
claim: A row of dashes inside a text is no document separator, except to the post-rendering of Helm 4.1.2 to 4.1.4.
group: parsing
links:
  - https://github.com/helm/helm/pull/31941
  - https://github.com/fluxcd/helm-controller/issues/1441
changes:
  - engine: helm
    before: 4.1.3
    after: 4.2.0
    link: https://github.com/helm/helm/pull/31941
    what: With a post-renderer, a row of dashes inside a text no longer splits the document.
steps:
  - op: install
    helm:
      flags: [--post-renderer=cat]
expect:
  helm >=4.1.2 <4.2.0:
    install:
      - fails
  helm@3 or helm >=4.2.0 or argocd or flux:
    install:
      - succeeds
      - ConfigMap/script is created
