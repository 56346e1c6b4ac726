formatVersion: 2
claim: With RespectIgnoreDifferences, Argo CD updates a custom resource that has fields with no schema, and leaves the ignored field as it is.
group: crds
links:
  - https://github.com/argoproj/argo-cd/issues/25199
steps:
  - op: install
    argocd:
      spec: |
        syncPolicy:
          syncOptions: [RespectIgnoreDifferences=true]
        ignoreDifferences:
          - group: ignored-field.example.com
            kind: Widget
            jsonPointers: [/spec/replicas]
  - op: upgrade
    set: [version=two, replicas=2]
expect:
  all:
    install:
      - succeeds
    upgrade:
      - succeeds
      - Widget/app changes spec.version
  helm or flux:
    upgrade:
      - Widget/app changes spec.replicas
