formatVersion: 1
paths: [.]
sources:
  https://git.example.com/team/charts.git: .
failOn: warning
engines: [helm@3, argocd@2]
steps: [install, upgrade]
probes: none
assume:
  - {object: Deployment/web, readyAfter: Job/migrate}
accept:
  - {rule: left-behind, reason: The namespace goes too.}
releases:
  - name: shop-*
    engines: [argocd@3]
    setup: [accept.yaml]
    assume:
      - {object: Job/seed, ends: failed}
