formatVersion: 2
claim: A hook Job that its TTL removes at once races with Argo CD 2.14, which may wait for ever, and with Helm 4, which may time out.
group: waiting
kind: vanishing-job
links:
  - https://github.com/argoproj/argo-cd/issues/21055
  - https://github.com/argoproj/argo-cd/issues/6880
  - https://github.com/helm/helm/pull/32586
races:
  argocd <3.0.0: Argo CD 2 goes on only if it reads the Job between its completion and its deletion, and else waits for ever.
  helm@4: Helm 4 succeeds only if the last status that it reads is the Job's completion, not its deletion.
changes:
  - engine: argocd
    before: 2.14.21
    after: 3.6.7
    link: https://github.com/argoproj/gitops-engine/pull/646
    what: A finalizer keeps a hook until Argo CD has read its result, which ends the race. Upstream's history puts it in 3.0.0.
steps:
  - op: install
expect:
  all:
    install:
      - Job/migrate succeeds
      - Job/migrate is gone
  helm@3:
    install:
      - succeeds
      - ConfigMap/app is created
  argocd >=3.0.0:
    install:
      - succeeds
      - ConfigMap/app is created
