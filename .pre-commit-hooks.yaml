- id: maze-game
  name: maze-game
  description: Says whether the game of game.toml can be finished.
  entry: maze-game
  language: python
  # A level also hangs on its tile sets and scenes, and on files that a commit deletes.
  always_run: true
  pass_filenames: false

- id: maze-check
  name: maze-check
  description: Says whether each maze is valid, and is what the arguments claim.
  entry: maze-check
  language: python
  files: \.(maze|maz|num)$
  require_serial: true
