apiVersion: v2
name: failed-rollback-hook
version: 0.1.0
