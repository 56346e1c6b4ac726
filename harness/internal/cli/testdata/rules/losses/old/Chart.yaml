apiVersion: v2
name: losses
version: 0.1.0
