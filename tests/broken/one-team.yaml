teams: [[1, 2]]
