"""Training on a camera that we know nothing about, by first measuring it from the recording.

Read in this order: training, footage, geometry (with landmarks and motion), redrawing, practice,
school, road_test, report.
"""
