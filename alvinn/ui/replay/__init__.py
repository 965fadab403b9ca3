"""The replay window: `screen` takes the keys and the mouse, and `view` draws."""
