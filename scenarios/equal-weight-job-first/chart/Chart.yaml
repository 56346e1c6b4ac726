apiVersion: v2
name: equal-weight-job-first
version: 0.1.0
