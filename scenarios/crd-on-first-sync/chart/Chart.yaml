apiVersion: v2
name: crd-on-first-sync
version: 0.1.0
