war: {stake: three, fought_by: tied}
