formatVersion: 2
claim: Argo CD renders every sync as an install, so .Release.IsUpgrade never becomes true.
group: sync
kind: frozen-release
links:
  - https://github.com/argoproj/argo-cd/issues/7637
steps:
  - op: install
  - op: upgrade
expect:
  all:
    install:
      - succeeds
      - ConfigMap/upgrade-only is never created
    upgrade:
      - succeeds
  helm:
    upgrade:
      - ConfigMap/app changes data.isInstall
      - ConfigMap/app changes data.isUpgrade
      - ConfigMap/upgrade-only is created
  argocd:
    upgrade:
      - ConfigMap/app keeps its content
      - ConfigMap/upgrade-only is never created
