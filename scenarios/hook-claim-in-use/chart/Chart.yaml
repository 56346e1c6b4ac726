apiVersion: v2
name: hook-claim-in-use
version: 0.1.0
