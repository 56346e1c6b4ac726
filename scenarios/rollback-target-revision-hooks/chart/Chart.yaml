apiVersion: v2
name: rollback-target-revision-hooks
version: 0.1.0
