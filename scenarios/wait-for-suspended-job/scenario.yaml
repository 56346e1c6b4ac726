formatVersion: 2
claim: With --wait and no --wait-for-jobs, Helm 4 times out on a suspended plain Job, which every other engine lets pass.
group: waiting
tags:
  - explored
  - unreported
kind: health-gate
links:
  - https://github.com/helm/helm/blob/v4.3.3/pkg/kube/statuswait.go
  - https://github.com/fluxcd/cli-utils/blob/v1.2.2/pkg/kstatus/status/core.go
  - https://github.com/kubernetes-sigs/cli-utils/pull/668
bug:
  engine: helm
  harm: 3
  shows: {install: times out}
  function: pkg/kube.(*statusWaiter).Wait
  expected: Helm waits for Jobs to complete only with --wait-for-jobs, so a Job that is told not to run should not hold up a plain --wait.
  docs: https://helm.sh/docs/helm/helm_install/
steps:
  - op: install
    helm:
      wait: true
expect:
  helm@3 or argocd or flux:
    install:
      - succeeds
  helm@4:
    install:
      - fails
      - times out
      - message contains "Job not started"
