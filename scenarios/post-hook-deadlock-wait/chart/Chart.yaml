apiVersion: v2
name: post-hook-deadlock-wait
version: 0.1.0
