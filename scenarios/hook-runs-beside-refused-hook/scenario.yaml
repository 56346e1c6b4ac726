formatVersion: 2
claim: Argo CD starts a hook Job although another hook of its wave is refused, and can still delete that Job with the Application.
group: uninstall
kind: wave-concurrency
links:
  - https://github.com/argoproj/argo-cd/issues/23226
steps:
  - op: install
  - op: uninstall
expect:
  all:
    install:
      - fails
      - ConfigMap/refused is rejected
      - ConfigMap/app is never created
  helm or flux:
    install:
      - Job/slow is never created
    uninstall:
      - succeeds
  argocd:
    install:
      - Job/slow succeeds
  argocd <3.0.0 or argocd >=3.4.0:
    uninstall:
      - succeeds
      - Job/slow is gone
