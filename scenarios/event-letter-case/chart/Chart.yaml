apiVersion: v2
name: event-letter-case
version: 0.1.0
