empty: {}
filled:
  key: 1
  other: 1
own:
  key: null
  other: 1
untouched:
  byParent:
    key: null
  table: null
sub:
  byBoth:
    key: 2
