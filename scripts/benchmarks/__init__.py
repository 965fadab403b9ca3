"""Each module's `run()` measures one thing and returns a section of docs/results.md."""
