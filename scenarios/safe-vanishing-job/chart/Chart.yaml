apiVersion: v2
name: safe-vanishing-job
version: 0.1.0
