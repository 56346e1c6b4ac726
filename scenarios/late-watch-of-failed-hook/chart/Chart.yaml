apiVersion: v2
name: late-watch-of-failed-hook
version: 0.1.0
