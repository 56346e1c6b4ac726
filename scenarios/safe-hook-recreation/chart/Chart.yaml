apiVersion: v2
name: safe-hook-recreation
version: 0.1.0
