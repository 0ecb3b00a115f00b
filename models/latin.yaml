name: Latin square
description: Each row and column holds every symbol once.
symbols: 9
grid: 9x9
groups: [rows, columns]
