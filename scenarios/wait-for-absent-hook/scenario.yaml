formatVersion: 2
claim: Even with --wait, a hook with no earlier object to delete starts at once, except under Helm 4.2.1, which waits out its timeout.
group: waiting
tags:
  - control
links:
  - https://github.com/helm/helm/issues/32214
  - https://github.com/helm/helm/issues/32224
changes:
  - engine: helm
    before: 4.2.1
    after: 4.2.2
    link: https://github.com/helm/helm/issues/32214
    what: With --wait, Helm no longer waits out its timeout for a hook that is already gone.
steps:
  - op: install
    helm:
      wait: true
expect:
  all:
    install:
      - succeeds
      - ConfigMap/settings is created before ConfigMap/app is created
  helm <4.2.1:
    install:
      - does not time out
  helm >=4.2.1 <4.2.2:
    install:
      - times out
  helm >=4.2.2:
    install:
      - does not time out
