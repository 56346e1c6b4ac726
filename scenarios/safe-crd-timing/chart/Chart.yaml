apiVersion: v2
name: safe-crd-timing
version: 0.1.0
