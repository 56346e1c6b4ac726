hasData: true
