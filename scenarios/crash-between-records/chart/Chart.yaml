apiVersion: v2
name: crash-between-records
version: 0.1.0
