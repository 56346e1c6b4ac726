apiVersion: v2
name: after-argocd2-unchanged-objects
version: 0.1.0
