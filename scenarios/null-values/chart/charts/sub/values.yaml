own:
  key: null
byUser:
  key: 1
  other: 1
byBoth:
  key: 1
  other: 1
