apiVersion: v2
name: policy-follows-hook-or-sync
version: 0.1.0
