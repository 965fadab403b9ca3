"""From recordings to a model: labels, added views, and training in a batch or on the fly."""
