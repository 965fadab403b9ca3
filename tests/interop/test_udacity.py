"""`alvinn udacity` against a stand-in on loopback, which talks as Udacity's simulator does."""

import base64
import json
import re
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from queue import Queue
from threading import Event

import cv2
import numpy as np
import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import alvinn
import alvinn.api.udacity
from alvinn.interop.udacity import MPS_PER_MPH
from alvinn_sim.car import DT
from alvinn_sim.world import Course, World


class StandIn:
    def __init__(self, connection, mark="."):
        self.connection, self.mark = connection, mark
        self.greeting = [connection.recv(10), connection.recv(10)]

    def ask(self, message):
        self.connection.send(message)
        return self.connection.recv(10)

    def show(self, frame, speed_mps):
        """The steering and throttle that the simulator would take the answer for."""
        jpeg = cv2.imencode(".jpg", frame[..., ::-1])[1]
        numbers = {"steering_angle": 0, "throttle": 0, "speed": speed_mps / MPS_PER_MPH}
        data = {name: f"{n:.4f}".replace(".", self.mark) for name, n in numbers.items()}
        data["image"] = base64.b64encode(jpeg).decode()
        answer = self.ask("42" + json.dumps(["telemetry", data]))
        event, data = json.loads(answer.removeprefix("42"))
        assert event == "steer"
        # .NET takes the other mark for a separator of thousands.
        other = "," if self.mark == "." else "."
        return [
            float(data[name].replace(other, "").replace(",", "."))
            for name in ("steering_angle", "throttle")
        ]


@pytest.fixture
def model(bundled_models, monkeypatch):
    """Our own simulator stands behind the stand-in, so the camera has its shape."""
    monkeypatch.setattr("alvinn.api.udacity.FRAME_SIZE", (96, 72))
    return bundled_models["one-lane"]


@pytest.fixture
def serving(monkeypatch):
    """Runs the command on a free port. Leaving the block is its Ctrl-C."""
    lines, interrupted = Queue(), Event()

    class Clock:
        monotonic = time.monotonic

        def sleep(seconds):
            if interrupted.wait(seconds):
                raise KeyboardInterrupt

    monkeypatch.setattr("alvinn.api.udacity.warn", lines.put)
    monkeypatch.setattr("alvinn.api.udacity.time", Clock)

    @contextmanager
    def serve(model, **options):
        with ThreadPoolExecutor() as pool:
            job = pool.submit(alvinn.udacity, model, port=0, **options)
            try:
                job.port, job.lines = int(re.search(r":(\d+)", lines.get(timeout=10))[1]), lines
                url = f"ws://127.0.0.1:{job.port}/socket.io/?EIO=4&transport=websocket"
                job.connect = lambda: connect(url, proxy=None)
                yield job
            finally:
                interrupted.set()

    return serve


@pytest.mark.parametrize("mark", [".", ","])
def test_it_keeps_the_lane_and_holds_its_speed_against_drag(model, serving, mark):
    world, speed_mps, offsets = World(Course(seed=77)), 0.0, []
    world.shove(0.6, 0)
    with serving(model, speed=9) as job, job.connect() as connection:
        simulator = StandIn(connection, mark)
        for _ in range(300):
            steering, throttle = simulator.show(cv2.resize(world.frame(), (192, 144)), speed_mps)
            assert abs(throttle) <= 1
            speed_mps += DT * (4 * throttle - 0.15 * speed_mps)
            world.step(steering, speed_mps)
            offsets.append(world.offset_m)
    assert np.abs(offsets[100:]).max() < 0.3
    assert speed_mps == pytest.approx(9, abs=0.2)
    assert (job.result().frames, job.result().frames_lost) == (300, 0)


def test_it_greets_and_answers_as_engine_io_3_does(model, serving):
    with serving(model) as job, job.connect() as connection:
        simulator = StandIn(connection)
        opening, connected = simulator.greeting
        assert opening[0] == "0"
        assert json.loads(opening[1:]).keys() == {"sid", "upgrades", "pingTimeout", "pingInterval"}
        assert connected == "40"
        assert simulator.ask("2") == "3"
        for empty in ('42["telemetry",{}]', '42["telemetry",null]', '42["telemetry"]'):
            assert simulator.ask(empty) == '42["manual",{}]'
    assert "No picture came" in str(job.result())


def test_it_outlasts_bad_messages_and_a_restart_of_the_simulator(model, serving):
    frame = World(Course()).frame()
    with serving(model) as job:
        with job.connect() as connection:
            simulator = StandIn(connection)
            for ignored in ("", "hello", b"\xff", '42["other",{}]'):
                connection.send(ignored)
            bad = ["{", "7]", '{"speed":"1"}]', '{"speed":"nan"}]', '{"speed":"1","image":""}]']
            for data in [*bad, '{"speed":"1","image":"/9j/4AAQ"}]']:
                assert simulator.ask(f'42["telemetry",{data}') == '42["manual",{}]'
            first = simulator.show(frame, 0)
        with job.connect() as connection:
            assert StandIn(connection).show(frame, 0) == first
    assert (job.result().frames, job.result().unreadable) == (2, 6)


def test_a_lost_net_says_so_and_brakes_but_never_reverses(model, serving):
    blank = np.full((72, 96, 3), 30, np.uint8)
    with serving(model) as job, job.connect() as connection:
        simulator = StandIn(connection)
        assert [simulator.show(blank, 7) for _ in range(12)][-1][1] == -1
        assert simulator.show(blank, 2)[1] == 0
    assert any("does not know this road" in line for line in job.lines.queue)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere psutil may need more rights")
def test_it_listens_on_loopback_only(model, serving):
    with serving(model) as job:
        sockets = psutil.Process().net_connections()
        assert [s.laddr.ip for s in sockets if s.laddr.port == job.port] == ["127.0.0.1"]


def test_frames_of_another_shape_end_it_with_one_line(model, serving):
    with serving(model) as job, job.connect() as connection, pytest.raises(ConnectionClosed):
        StandIn(connection).show(np.zeros((50, 200, 3), np.uint8), 0)
    with pytest.raises(alvinn.AlvinnError, match="200x50"):
        job.result()


def test_mistakes_are_named_before_it_listens(model):
    with pytest.raises(alvinn.AlvinnError, match="Training Mode"):
        alvinn.udacity(replace(model, frame_size=(96, 96)), port=0)
    with pytest.raises(alvinn.AlvinnError, match=r"at most 13\.5"):
        alvinn.udacity(model, speed=30, port=0)
    with (
        socket.create_server(("127.0.0.1", 0)) as ours,
        pytest.raises(alvinn.AlvinnError, match="another --port"),
    ):
        alvinn.udacity(model, port=ours.getsockname()[1], seconds=1)
