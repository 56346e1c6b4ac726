apiVersion: v2
name: flux-remediation-runs-delete-hooks
version: 0.1.0
