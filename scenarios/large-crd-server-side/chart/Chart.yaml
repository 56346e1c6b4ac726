apiVersion: v2
name: large-crd-server-side
version: 0.1.0
