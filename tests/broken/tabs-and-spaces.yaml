war:
  stake: 1
pickup:
	order: seat
