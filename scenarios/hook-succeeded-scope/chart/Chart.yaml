apiVersion: v2
name: hook-succeeded-scope
version: 0.1.0
