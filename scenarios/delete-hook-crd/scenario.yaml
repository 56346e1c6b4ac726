formatVersion: 2
claim: Argo CD 3.6 looks up the kind of every pre-delete hook before it creates one, so a CRD and its resource among them keep the Application for ever.
group: uninstall
tags:
  - explored
  - unreported
kind: delete-hooks
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/controller/hook.go
bug:
  engine: argocd
  harm: 2
  shows: {uninstall: is stuck}
  function: controller.(*ApplicationController).executeHooks
  expected: A hook can be of any kind, and PreDelete hooks are created and run before the Application's resources are deleted.
  docs: https://argo-cd.readthedocs.io/en/stable/user-guide/sync-waves/
steps:
  - op: install
  - op: uninstall
expect:
  helm:
    uninstall:
      - succeeds
      - Widget/sample is created
  argocd@2:
    uninstall:
      - succeeds
      - Widget/sample is never created
  argocd >=3.6.0:
    uninstall:
      - is stuck
      - message contains "failed to determine scope"
      - CustomResourceDefinition/widgets.RELEASE.example.com is never created
  flux:
    uninstall:
      - fails
      - message contains "no matches for kind"
