"""The world: roads, a car, weather, a camera and scripted drivers. It needs no display.

Units are metres, seconds and radians. Seen from above, x is east and y is north; headings,
curvatures, offsets and steering are all positive to the right.
"""

import cv2

# On frames this small, OpenCV's threads only spin: twice the CPU time, and no faster.
cv2.setNumThreads(0)
