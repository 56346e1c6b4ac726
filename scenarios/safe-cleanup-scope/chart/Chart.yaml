apiVersion: v2
name: safe-cleanup-scope
version: 0.1.0
