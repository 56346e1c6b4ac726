apiVersion: v2
name: failed-pre-delete
version: 0.1.0
