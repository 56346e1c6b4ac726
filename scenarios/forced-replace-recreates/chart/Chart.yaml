apiVersion: v2
name: forced-replace-recreates
version: 0.1.0
