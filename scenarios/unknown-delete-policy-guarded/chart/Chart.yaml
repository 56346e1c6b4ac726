apiVersion: v2
name: unknown-delete-policy-guarded
version: 0.1.0
