apiVersion: v2
name: delete-hook-of-client-side-release
version: 0.1.0
