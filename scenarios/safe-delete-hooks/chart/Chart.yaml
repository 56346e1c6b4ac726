apiVersion: v2
name: safe-delete-hooks
version: 0.1.0
