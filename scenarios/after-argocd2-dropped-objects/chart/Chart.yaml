apiVersion: v2
name: after-argocd2-dropped-objects
version: 0.1.0
