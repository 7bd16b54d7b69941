"""The rules that need the whole resolved script: types, cycles, and what may wait."""
