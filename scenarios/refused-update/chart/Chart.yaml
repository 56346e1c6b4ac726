apiVersion: v2
name: refused-update
version: 0.1.0
