apiVersion: v2
name: lost-answer-leaves-record
version: 0.1.0
