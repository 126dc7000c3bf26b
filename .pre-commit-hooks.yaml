- id: promptwire
  name: promptwire
  description: Report the prompt faults that this commit introduces.
  entry: promptwire check --staged
  language: node
  # Deleting an import orphans a prompt that nobody staged, so the whole index is analysed on every commit.
  always_run: true
  pass_filenames: false

- id: promptwire-all
  name: promptwire (all findings)
  description: Report every prompt fault, new or old. Suits `pre-commit run --all-files`, where nothing is staged.
  entry: promptwire check
  language: node
  always_run: true
  pass_filenames: false
