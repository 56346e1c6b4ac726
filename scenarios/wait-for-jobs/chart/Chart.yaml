apiVersion: v2
name: wait-for-jobs
version: 0.1.0
