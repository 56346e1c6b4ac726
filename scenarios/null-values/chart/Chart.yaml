apiVersion: v2
name: null-values
version: 0.1.0
