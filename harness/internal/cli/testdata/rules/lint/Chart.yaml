apiVersion: v2
name: lint
version: 0.1.0
