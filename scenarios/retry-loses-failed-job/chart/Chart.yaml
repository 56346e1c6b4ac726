apiVersion: v2
name: retry-loses-failed-job
version: 0.1.0
