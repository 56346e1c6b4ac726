apiVersion: v2
name: delete-event-in-list
version: 0.1.0
