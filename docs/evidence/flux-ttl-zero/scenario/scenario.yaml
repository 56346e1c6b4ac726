formatVersion: 2
claim: Flux takes a failed hook Job that its TTL removes between two polls for a success and goes on, while Helm and Argo CD stop.
group: flux
tags: [unreported]
kind: vanishing-job
links:
  - https://github.com/fluxcd/pkg/pull/1085
  - https://github.com/fluxcd/helm-controller/blob/v1.6.2/internal/action/wait.go
  - https://github.com/helm/helm/pull/32586
races:
  argocd <3.0.0: Argo CD 2 fails only if it reads the Job between its failure and its deletion, and else waits for ever.
  flux: Flux fails the install only if one of its polls, 5 s apart, falls between the Job's failure and its deletion.
  helm@4: Helm 4 fails at once only if the last status that it reads is the Job's failure, and else times out.
bug:
  engine: flux
  shows:
    install: succeeds
  function: internal/action.(*waiter).wait
  expected: Flux runs chart hooks as Helm's hooks page describes them, so a hook Job that fails makes the release fail.
  docs: https://helm.sh/docs/topics/charts_hooks/
  harm: 1
steps:
  - op: install
    chart: chart
    values: values.yaml
expect:
  all:
    install:
      - Job/migrate fails
      - Job/migrate is gone
  argocd:
    install:
      - ConfigMap/app is never created
  argocd >=3.0.0:
    install:
      - fails
  helm:
    install:
      - fails
      - ConfigMap/app is never created
  helm@3:
    install:
      - does not time out
