"""From a camera frame to steering: the retina, the steering code, the model and its confidence."""
