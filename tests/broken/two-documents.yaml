players: 3
---
players: 4
