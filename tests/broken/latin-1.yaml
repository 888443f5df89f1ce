players: [Renée, Bo]
