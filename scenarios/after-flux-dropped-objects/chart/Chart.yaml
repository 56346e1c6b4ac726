apiVersion: v2
name: after-flux-dropped-objects
version: 0.1.0
