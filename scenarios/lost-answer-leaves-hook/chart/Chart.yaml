apiVersion: v2
name: lost-answer-leaves-hook
version: 0.1.0
