"""The world: roads, a car, weather, a camera and scripted drivers. It needs no display.

Units are metres, seconds and radians. Seen from above, x is east and y is north; headings,
curvatures, offsets and steering are all positive to the right.
"""
