apiVersion: v2
name: argo-skip-hook
version: 0.1.0
