apiVersion: v2
name: after-helm3-dropped-objects
version: 0.1.0
