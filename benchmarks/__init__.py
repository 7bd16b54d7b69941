"""Times Foescript beside LuaJIT coroutines and Python generators: `uv run python -m benchmarks`."""
