empty: {key: 1}
own: {key: 1}
sub:
  own: {key: 1}
untouched:
  byParent: {key: 1}
  table: {key: 1}
