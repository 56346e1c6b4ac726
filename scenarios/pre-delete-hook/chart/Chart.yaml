apiVersion: v2
name: pre-delete-hook
version: 0.1.0
