apiVersion: v2
name: refused-post-delete-hook
version: 0.1.0
