formatVersion: 2
claim: A failed pre hook Job fails the deploy at once, before any plain object is created.
group: waiting
tags:
  - control
links:
  - https://github.com/helm/helm/issues/31690
  - https://github.com/helm/helm/pull/32154
documents:
  A18: holds
  H7: holds
changes:
  - engine: helm
    before: 4.1.0
    after: 4.1.1
    link: https://github.com/helm/helm/issues/31690
    what: A failed hook Job is reported at once, and no longer when the timeout ends.
steps:
  - op: install
expect:
  all:
    install:
      - fails
      - Job/check fails
      - Job/check is left behind
      - ConfigMap/app is never created
  helm@3:
    install:
      - does not time out
  helm >=4.0.0 <4.1.1:
    install:
      - times out
  helm >=4.1.1:
    install:
      - does not time out
