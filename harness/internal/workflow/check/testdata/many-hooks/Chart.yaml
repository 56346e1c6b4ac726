apiVersion: v2
name: many-hooks
version: 0.1.0
