apiVersion: v2
name: wait-for-absent-hook
version: 0.1.0
