apiVersion: v2
name: crash-repeats-hook
version: 0.1.0
