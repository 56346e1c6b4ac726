apiVersion: v2
name: equal-weight-jobs
version: 0.1.0
