apiVersion: v2
name: subchart-hooks
version: 0.1.0
