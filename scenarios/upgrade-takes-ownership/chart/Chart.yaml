apiVersion: v2
name: upgrade-takes-ownership
version: 0.1.0
