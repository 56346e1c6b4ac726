formatVersion: 2
claim: After an interrupted upgrade, a leftover hook without before-hook-creation fails the retry under Helm 3 only.
group: identity
kind: create-or-apply
links:
  - https://github.com/spiffe/helm-charts/issues/197
  - https://github.com/cert-manager/cert-manager/issues/4433
steps:
  - op: install
  - op: upgrade
    name: interrupted
    set:
      - seconds=3600
    interruptWhen: Job/migrate is created
  - op: upgrade
    name: retry
    set:
      - seconds=1
expect:
  helm or argocd:
    install:
      - succeeds
    interrupted:
      - fails
      - ServiceAccount/migrator is left behind
  helm@3:
    retry:
      - fails
      - message contains "already exists"
      - Job/migrate is never created
  helm@4:
    retry:
      - succeeds
      - Job/migrate succeeds
      - ServiceAccount/migrator is never created
  argocd:
    retry:
      - succeeds
      - Job/migrate succeeds
      - ServiceAccount/migrator is never created
  flux:
    install:
      - succeeds
    interrupted:
      - is unsupported
    retry:
      - succeeds
