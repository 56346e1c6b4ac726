formatVersion: 2
claim: Helm deletes successful hooks last to first, so a Job goes before the ConfigMap that it mounts.
group: cleanup
kind: cleanup-scope
links:
  - https://github.com/helm/helm/issues/11395
changes:
  - engine: helm
    before: 3.16.2
    after: 3.16.3
    link: https://github.com/helm/helm/pull/13365
    what: Successful hooks are deleted in the reverse of their creation order.
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - ConfigMap/config exists while Job/setup runs
      - ConfigMap/config is absent
      - Job/setup is absent
  helm:
    install:
      - ConfigMap/config is deleted before ConfigMap/app is created
  helm <3.16.3:
    install:
      - ConfigMap/config is deleted before Job/setup is deleted
  helm >=3.16.3:
    install:
      - Job/setup is deleted before ConfigMap/config is deleted
  argocd:
    install:
      - ConfigMap/app is created before ConfigMap/config is deleted
      - ConfigMap/app is created before Job/setup is deleted
