apiVersion: v2
name: hook-only-change
version: 0.1.0
