formatVersion: 2
claim: With hook-succeeded in place of a TTL, every engine reads the result of a hook Job before it deletes the Job.
group: waiting
tags:
  - safe-pattern
kind: vanishing-job
documents:
  H17: holds
  A21: holds
steps:
  - op: install
expect:
  all:
    install:
      - succeeds
      - Job/migrate succeeds before Job/migrate is deleted
      - Job/migrate is absent
      - ConfigMap/app is created
