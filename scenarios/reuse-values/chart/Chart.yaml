apiVersion: v2
name: reuse-values
version: 0.1.0
