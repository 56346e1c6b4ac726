apiVersion: v2
name: wait-for-odd-status
version: 0.1.0
