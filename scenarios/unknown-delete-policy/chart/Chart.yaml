apiVersion: v2
name: unknown-delete-policy
version: 0.1.0
