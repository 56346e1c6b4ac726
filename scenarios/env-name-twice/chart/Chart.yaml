apiVersion: v2
name: env-name-twice
version: 0.1.0
