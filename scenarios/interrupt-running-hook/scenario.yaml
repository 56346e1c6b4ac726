formatVersion: 2
claim: Terminating a sync deletes the running hook Job, while Ctrl-C in Helm leaves it running.
group: cleanup
kind: failure-cleanup
links:
  - https://github.com/argoproj/argo-cd/issues/3502
steps:
  - op: install
    interruptWhen: Job/slow is created
expect:
  helm or argocd:
    install:
      - fails
      - ConfigMap/earlier is left behind
      - ConfigMap/app is never created
  helm or flux:
    install:
      - Job/slow is never deleted
  argocd:
    install:
      - Job/slow is deleted
