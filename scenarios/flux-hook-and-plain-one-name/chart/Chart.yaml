apiVersion: v2
name: flux-hook-and-plain-one-name
version: 0.1.0
