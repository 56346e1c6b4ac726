version: one
