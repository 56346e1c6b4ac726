asBlock: false
