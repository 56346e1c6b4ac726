formatVersion: 2
claim: On a hook with both sets of annotations, Argo CD takes its own phase but still obeys Helm's delete policy.
group: parsing
kind: mixed-annotations
links:
  - https://github.com/argoproj/argo-cd/issues/15613
documents:
  A12: contradicted
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - ConfigMap/hook is deleted
      - ConfigMap/hook is absent
  helm:
    install:
      - ConfigMap/app is created before ConfigMap/hook is created
  argocd:
    install:
      - ConfigMap/hook is created before ConfigMap/app is created
