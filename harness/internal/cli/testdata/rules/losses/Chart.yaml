apiVersion: v2
name: losses
version: 0.2.0
