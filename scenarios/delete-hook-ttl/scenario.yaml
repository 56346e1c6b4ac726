formatVersion: 2
claim: Argo CD 3.6 runs a pre-delete Job again and again if its TTL removes it while another hook still runs.
group: uninstall
kind: vanishing-job
links:
  - https://github.com/argoproj/argo-cd/blob/v3.6.7/controller/hook.go
races:
  argocd >=3.3.0: The Job runs as often as it fits into the other one, and then until Argo CD happens to see it between its end and its deletion.
steps:
  - op: install
  - op: uninstall
expect:
  helm or flux:
    uninstall:
      - succeeds
      - Job/backup succeeds
      - Job/drain succeeds
  argocd@2:
    uninstall:
      - succeeds
      - Job/backup is never created
  argocd >=3.3.0:
    uninstall:
      - Job/backup is gone before Job/backup is created again
