formatVersion: 2
claim: Helm repeats a creation that meets a conflict over a quota, while Argo CD fails, and so does Flux, whose Helm is older than that fix.
group: failure
kind: create-or-apply
links:
  - https://github.com/helm/helm/issues/32087
steps:
  - op: install
    fault: {kind: refuse, status: 409, at: ConfigMap/settings is created}
expect:
  helm:
    install:
      - succeeds
      - ConfigMap/settings is created
  argocd:
    install:
      - fails
      - ConfigMap/settings is never created
  flux:
    install:
      - fails
      - ConfigMap/settings is never created
