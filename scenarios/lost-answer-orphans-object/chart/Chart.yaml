apiVersion: v2
name: lost-answer-orphans-object
version: 0.1.0
