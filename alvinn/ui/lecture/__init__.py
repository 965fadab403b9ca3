"""The lecture in a window. `stage` shows one scene at a time, with the `draw` of its module."""
