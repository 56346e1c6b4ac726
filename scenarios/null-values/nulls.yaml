empty:
  other: 1
  key: null
filled:
  key: null
sub:
  own:
    other: 1
  byUser:
    key: null
  byBoth:
    key: null
