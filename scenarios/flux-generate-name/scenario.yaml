formatVersion: 2
claim: Flux refuses a whole chart for one hook with a generateName, since its built-in post-renderer needs a name, while Helm 3 and Argo CD run the hook.
group: flux
tags:
  - explored
  - unreported
kind: object-identity
links:
  - https://github.com/fluxcd/helm-controller/blob/v1.6.2/internal/postrender/build.go
bug:
  engine: flux
  harm: 3
  shows: {install: ConfigMap/app is never created}
  function: internal/postrender.(*OriginLabels).Run
  expected: The section on post renderers still says that they are not applied to hooks, so a hook should not be able to fail one.
  docs: https://fluxcd.io/flux/components/helm/helmreleases/#post-renderers
steps:
  - op: install
expect:
  helm@3 or argocd:
    install:
      - succeeds
      - Job/notify-* succeeds
  helm@4:
    install:
      - fails
      - ConfigMap/app is created
      - message contains "resource name may not be empty"
  flux:
    install:
      - fails
      - ConfigMap/app is never created
      - message contains "missing metadata.name in object"
