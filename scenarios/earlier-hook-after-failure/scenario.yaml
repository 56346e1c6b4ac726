formatVersion: 2
claim: When a hook fails, an earlier hook with both clean-up policies is deleted, except by Helm before 3.19.0.
group: cleanup
kind: failure-cleanup
links:
  - https://github.com/helm/helm/issues/10279
  - https://github.com/helm/helm/issues/3714
documents:
  H18: holds
changes:
  - engine: helm
    before: 3.18.6
    after: 3.19.0
    link: https://github.com/helm/helm/pull/30673
    what: When a hook fails, earlier hooks of the event that carry hook-succeeded are deleted.
steps:
  - op: install
expect:
  all:
    install:
      - fails
      - Job/later fails before Job/later is deleted
      - ConfigMap/earlier is created
  helm <3.19.0:
    install:
      - ConfigMap/earlier is left behind
  helm >=3.19.0:
    install:
      - ConfigMap/earlier is gone
  argocd:
    install:
      - ConfigMap/earlier is gone
