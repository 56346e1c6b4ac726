apiVersion: v2
name: refused-prune
version: 0.1.0
