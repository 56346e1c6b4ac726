apiVersion: v2
name: crd-install-dropped
version: 0.1.0
