apiVersion: v2
name: too-large-to-apply
version: 0.1.0
