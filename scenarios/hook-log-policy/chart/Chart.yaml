apiVersion: v2
name: hook-log-policy
version: 0.1.0
