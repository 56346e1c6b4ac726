apiVersion: v2
name: job-ttl-zero
version: 0.1.0
