apiVersion: v2
name: failed-post-delete
version: 0.1.0
