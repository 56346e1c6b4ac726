apiVersion: v2
name: excluded-kind
version: 0.1.0
