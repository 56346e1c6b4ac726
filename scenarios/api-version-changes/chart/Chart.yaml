apiVersion: v2
name: api-version-changes
version: 0.1.0
