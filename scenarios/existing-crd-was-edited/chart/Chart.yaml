apiVersion: v2
name: existing-crd-was-edited
version: 0.1.0
