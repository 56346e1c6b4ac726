apiVersion: v2
name: pending-claim-hook
version: 0.1.0
