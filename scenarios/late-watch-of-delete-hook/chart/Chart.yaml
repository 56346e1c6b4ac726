apiVersion: v2
name: late-watch-of-delete-hook
version: 0.1.0
