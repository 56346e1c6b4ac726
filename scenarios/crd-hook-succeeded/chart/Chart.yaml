apiVersion: v2
name: crd-hook-succeeded
version: 0.1.0
