formatVersion: 2
claim: A user's null removes the default that it overrides, but Helm 4 from 4.2 drops a null in a chart's own values, even one meant to remove a subchart's default.
group: parsing
links:
  - https://github.com/helm/helm/issues/31643
  - https://github.com/helm/helm/issues/31919
  - https://github.com/helm/helm/issues/32132
  - https://github.com/helm/helm/issues/32530
  - https://github.com/helm/helm/issues/30587
changes:
  - engine: helm
    before: 3.16.4
    after: 3.17.1
    link: https://github.com/helm/helm/issues/30587
    what: A user's null removes a key that both a chart and its subchart set.
  - engine: helm
    before: 4.1.1
    after: 4.1.3
    link: https://github.com/helm/helm/issues/31643
    what: A user's null stays where the chart has no default for it.
  - engine: helm
    before: 4.1.3
    after: 4.2.0
    link: https://github.com/helm/helm/issues/32132
    what: Nulls among a chart's defaults are dropped, and so no longer remove a subchart's default.
steps:
  - op: install
    values: nulls.yaml
  - op: upgrade
    values: no-nulls.yaml
expect:
  all:
    install:
      - succeeds
      - ConfigMap/user-null-over-default is never created
      - ConfigMap/user-null-over-subchart is never created
    upgrade:
      - succeeds
      - ConfigMap/user-null-over-default is created
      - ConfigMap/user-null-over-subchart is created
  helm <3.17.1:
    install:
      - ConfigMap/user-null-over-both is created
  helm >=3.17.1:
    install:
      - ConfigMap/user-null-over-both is never created
  helm >=4.0.0 <4.1.3:
    install:
      - ConfigMap/user-null-without-default is never created
  helm <3.19.5 or helm >=3.20.1 <4.0.0 or helm >=4.1.3:
    install:
      - ConfigMap/user-null-without-default is created
  helm <4.2.0:
    install:
      - ConfigMap/chart-null is created
      - ConfigMap/subchart-null is created
      - ConfigMap/parent-null-over-subchart is never created
      - ConfigMap/parent-null-over-table is never created
  helm >=4.2.0:
    install:
      - ConfigMap/chart-null is never created
      - ConfigMap/subchart-null is never created
      - ConfigMap/parent-null-over-subchart is created
      - ConfigMap/parent-null-over-table is created
