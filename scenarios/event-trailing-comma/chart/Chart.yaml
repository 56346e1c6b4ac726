apiVersion: v2
name: event-trailing-comma
version: 0.1.0
