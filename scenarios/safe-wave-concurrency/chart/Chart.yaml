apiVersion: v2
name: safe-wave-concurrency
version: 0.1.0
