"""Training on a camera that we know nothing about: no geometry, no odometry, noisy labels.

Read in this order: training, moments, retina_choice, examples, recipe, recipe_choice.
"""

from alvinn.learning.unfamiliar.training import train_unfamiliar

__all__ = ["train_unfamiliar"]
