formatVersion: 2
claim: Helm 4 refuses a container that names one variable twice, unless it is told to apply on the client, which an upgrade that has to install obeys too.
group: identity
links:
  - https://github.com/helm/helm/issues/31529
  - https://github.com/helm/helm/issues/31627
changes:
  - engine: helm
    before: 4.0.4
    after: 4.0.5
    link: https://github.com/helm/helm/issues/31627
    what: An upgrade that has to install obeys --server-side=false.
steps:
  - op: install
  - op: uninstall
  - op: upgrade
    name: client-side-upgrade
    helm: {flags: [--install, --server-side=false]}
expect:
  helm@3:
    install:
      - succeeds
      - Deployment/web is created
    client-side-upgrade:
      - succeeds
      - Deployment/web is created
  helm@4:
    install:
      - fails
      - Deployment/web is rejected
      - message contains "duplicate entries"
  helm >=4.0.0 <4.0.5:
    client-side-upgrade:
      - fails
  helm >=4.0.5:
    client-side-upgrade:
      - succeeds
      - Deployment/web is created
  argocd:
    install:
      - succeeds
      - Deployment/web is created
  flux:
    install:
      - fails
      - Deployment/web is never created
