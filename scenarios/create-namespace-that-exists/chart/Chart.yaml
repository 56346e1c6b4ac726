apiVersion: v2
name: create-namespace-that-exists
version: 0.1.0
