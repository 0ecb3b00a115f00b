name: Jigsaw
description: Each row, column and outlined region holds every symbol once.
extends: latin
groups: [regions: "?"]
