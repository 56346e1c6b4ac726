byParent:
  key: 1
  other: 1
table:
  key: 1
