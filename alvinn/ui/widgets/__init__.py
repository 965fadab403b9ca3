"""Small drawing functions. Each takes a canvas, a box, and the numbers to show."""
