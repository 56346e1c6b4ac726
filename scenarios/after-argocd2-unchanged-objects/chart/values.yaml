hasOld: true
