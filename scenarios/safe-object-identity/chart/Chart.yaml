apiVersion: v2
name: safe-object-identity
version: 0.1.0
