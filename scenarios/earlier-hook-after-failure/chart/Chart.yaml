apiVersion: v2
name: earlier-hook-after-failure
version: 0.1.0
