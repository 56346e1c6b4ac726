apiVersion: v2
name: post-delete-waits-for-finalizers
version: 0.1.0
