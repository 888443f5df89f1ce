players: [Ana, Ben
flip: 2
