formatVersion: 2
claim: With its claim as a plain object and its set-up in a pre hook, a Deployment becomes ready under every engine, even with --wait.
group: waiting
tags:
  - safe-pattern
kind: health-gate
steps:
  - op: install
    helm:
      wait: true
expect:
  all:
    install:
      - succeeds
      - ConfigMap/bootstrap is created before Deployment/web is created
      - Deployment/web is created before ConfigMap/check is created
