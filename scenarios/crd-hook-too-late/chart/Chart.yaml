apiVersion: v2
name: crd-hook-too-late
version: 0.1.0
