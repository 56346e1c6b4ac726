apiVersion: v2
name: keep-on-prune
version: 0.1.0
