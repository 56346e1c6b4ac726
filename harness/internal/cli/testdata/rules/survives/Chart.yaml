apiVersion: v2
name: survives
version: 0.1.0
