apiVersion: v2
name: late-watch-of-hook
version: 0.1.0
