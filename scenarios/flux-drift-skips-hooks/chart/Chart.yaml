apiVersion: v2
name: flux-drift-skips-hooks
version: 0.1.0
