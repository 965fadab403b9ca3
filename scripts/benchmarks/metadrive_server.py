"""MetaDrive behind a pipe, because it needs a Python environment of its own.

Arguments: the first map's seed, and "green" or "black" for the verges. For each step it writes a
line of JSON and a 160x120 RGB frame, then reads a steering (right is positive). MetaDrive's own
lane follower works the pedals. The maps are its default three lanes each way, of bends and
straights, with no traffic, and the car starts each in a lane drawn at random.
"""

import json
import math
import os
import sys
from importlib import import_module
from typing import Any

MAP, MAPS = "CSCCSC", 1000
WIDTH, HEIGHT = 160, 120
LANE_LIMIT_M = 1.0
AHEAD_M = 8.0  # where the tapping driver looks


def open_world(seed: int, verges: str) -> Any:
    panda, metadrive = import_module("panda3d.core"), import_module("metadrive")
    # Drawn in software, shadows and smoothing would cost seven eighths of the time.
    panda.loadPrcFileData("", "framebuffer-multisample 0\nmultisamples 0")
    camera = {"rgb_camera": (WIDTH, HEIGHT), "stack_size": 1, "show_navi_mark": False}
    env = metadrive.MetaDriveEnv(
        {
            "map": MAP,
            "start_seed": seed,
            "environment_num": MAPS,
            "traffic_density": 0.0,
            "image_observation": True,
            "rgb_clip": False,
            "vehicle_config": camera,
            "show_interface": False,
            "multi_thread_render": False,
        }
    )
    env.reset(force_seed=seed)
    for buffer in env.engine.graphicsEngine.getWindows():
        if buffer.getName() == "direction light":
            buffer.setActive(False)
    env.engine.cam.node().setActive(False)
    if verges == "black":
        env.engine.terrain.origin.setColorScale(0, 0, 0, 1)
    return env


def main(seed: int, verges: str) -> None:
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # MetaDrive prints
    env = open_world(seed, verges)
    follower_for = import_module("metadrive.policy.idm_policy").IDMPolicy
    for number in range(MAPS):
        seen, car = env.reset(force_seed=seed + number), env.vehicle
        for texture in env.engine.render.findAllTextures():
            texture.setAnisotropicDegree(1)
        follower, moved, strayed = follower_for(car, 0), True, False
        follower.enable_lane_change = False
        while True:
            left, pedal = follower.act()
            lane = car.lane
            along, offset = lane.local_coordinates(car.position)
            x, y = lane.position(along + AHEAD_M, 0) - car.position
            state = {
                "follower": -left,
                "bearing": math.remainder(math.atan2(y, x) - car.heading_theta, math.tau),
                "offset_m": offset,
                "speed_mps": car.speed,
                "pedal": pedal,
                "moved": moved,
                "strayed": strayed,
            }
            frame = seen["image"][..., -1][..., ::-1].astype("uint8")
            out.write(json.dumps(state, default=float).encode() + b"\n" + frame.tobytes())
            out.flush()
            if not (line := sys.stdin.readline()):
                return
            seen, _, _, info = env.step([-float(line), pedal])
            if info["arrive_dest"]:
                break
            along, offset = car.lane.local_coordinates(car.position)
            moved = strayed = abs(offset) > LANE_LIMIT_M
            if strayed:
                speed, heading = car.speed, car.lane.heading_theta_at(along)
                car.set_position(car.lane.position(along, 0), car.origin.getZ())
                car.set_heading_theta(heading)
                car.set_velocity([math.cos(heading), math.sin(heading)], speed)
                seen = env.step([0, pedal])[0]


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
