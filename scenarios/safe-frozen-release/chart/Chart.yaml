apiVersion: v2
name: safe-frozen-release
version: 0.1.0
