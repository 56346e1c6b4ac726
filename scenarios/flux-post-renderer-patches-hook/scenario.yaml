formatVersion: 2
claim: Flux's post-renderers reach hooks, so a patch mends a hook Job that fails as the chart has it.
group: flux
links:
  - https://github.com/fluxcd/helm-controller/issues/1163
  - https://github.com/helm/helm/issues/7891
documents:
  F6: contradicted
  F7: holds
steps:
  - op: install
    flux:
      patches:
        - |
          apiVersion: batch/v1
          kind: Job
          metadata:
            name: check
          spec:
            template:
              spec:
                containers:
                  - name: main
                    command: ["true"]
expect:
  flux:
    install:
      - succeeds
      - Job/check succeeds before ConfigMap/app is created
  helm or argocd:
    install:
      - fails
      - Job/check fails
      - ConfigMap/app is never created
