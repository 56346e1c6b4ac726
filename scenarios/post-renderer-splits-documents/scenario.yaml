formatVersion: 2
claim: A separator that trimming has joined to the next line still splits two documents, with a post-renderer too.
group: parsing
links:
  - https://github.com/helm/helm/issues/31867
changes:
  - engine: helm
    before: 4.1.1
    after: 4.1.3
    link: https://github.com/helm/helm/issues/31867
    what: With a post-renderer, a separator that is joined to the next line splits documents again.
steps:
  - op: install
    helm:
      flags: [--post-renderer=cat]
expect:
  helm >=4.0.0 <4.1.2:
    install:
      - fails
  helm@3 or helm >=4.1.2 or argocd or flux:
    install:
      - succeeds
      - ConfigMap/second is created
