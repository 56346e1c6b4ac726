formatVersion: 2
claim: Asking Helm for a hook's logs changes neither its result nor its deletion, even where the logs cannot be read.
group: cleanup
steps:
  # The patches take the annotation away under Flux, whose controller panics on it before 1.7, and would end every run beside it.
  - op: install
    flux:
      patches:
        - '{apiVersion: batch/v1, kind: Job, metadata: {name: migrate, annotations: {helm.sh/hook-output-log-policy: null}}}'
        - '{apiVersion: v1, kind: Pod, metadata: {name: greet, annotations: {helm.sh/hook-output-log-policy: null}}}'
  - op: upgrade
    set: [script=false]
    flux:
      patches:
        - '{apiVersion: batch/v1, kind: Job, metadata: {name: migrate, annotations: {helm.sh/hook-output-log-policy: null}}}'
        - '{apiVersion: v1, kind: Pod, metadata: {name: greet, annotations: {helm.sh/hook-output-log-policy: null}}}'
expect:
  all:
    install:
      - succeeds
      - Job/migrate succeeds
      - Job/migrate is absent
      - Pod/greet succeeds
      - Pod/greet is absent
    upgrade:
      - fails
      - Job/migrate fails before Job/migrate is deleted
