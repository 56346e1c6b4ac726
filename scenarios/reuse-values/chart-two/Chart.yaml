apiVersion: v2
name: reuse-values
version: 0.2.0
