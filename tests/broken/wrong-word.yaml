pickup:
  order: winer_first  # as we play it
