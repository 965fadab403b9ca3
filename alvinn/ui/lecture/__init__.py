"""The lecture, live. `stage` shows one scene at a time, and each scene has a module of its name."""

SCENES = (
    "network",
    "cost",
    "backprop",
    "unrolling",
    "gradient-check",
    "initialisation",
    "training",
    "recovery",
    "driving",
    "junction",
    "challenge",
)
