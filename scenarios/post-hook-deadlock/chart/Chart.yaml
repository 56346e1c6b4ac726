apiVersion: v2
name: post-hook-deadlock
version: 0.1.0
