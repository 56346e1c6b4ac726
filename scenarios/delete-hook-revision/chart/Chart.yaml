apiVersion: v2
name: delete-hook-revision
version: 0.1.0
