apiVersion: v2
name: selective-sync-skips-hooks
version: 0.1.0
