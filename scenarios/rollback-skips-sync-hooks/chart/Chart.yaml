apiVersion: v2
name: rollback-skips-sync-hooks
version: 0.1.0
