apiVersion: v2
name: after-failure
version: 0.1.0
