apiVersion: v2
name: delete-hook-weights
version: 0.1.0
