deck:
  ranks: [6, 7, 8, 9, 10, J, Q, K, A]
deal: |
  AS KD 6C
  KH 5S 7C
