apiVersion: v2
name: safe-tie-order
version: 0.1.0
