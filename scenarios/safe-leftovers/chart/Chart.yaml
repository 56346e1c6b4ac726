apiVersion: v2
name: safe-leftovers
version: 0.1.0
