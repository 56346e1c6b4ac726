apiVersion: v2
name: excluded-endpoints
version: 0.1.0
