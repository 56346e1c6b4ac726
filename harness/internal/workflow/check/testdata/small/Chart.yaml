apiVersion: v2
name: small
version: 0.1.0
