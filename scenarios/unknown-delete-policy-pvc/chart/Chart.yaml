apiVersion: v2
name: unknown-delete-policy-pvc
version: 0.1.0
