apiVersion: v2
name: safe-unknown-delete-policy
version: 0.1.0
