apiVersion: v2
name: safe-rollback-hooks
version: 0.1.0
