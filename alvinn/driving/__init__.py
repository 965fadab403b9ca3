"""The one see-steer-advance loop, those who drive in it, and their scores."""
