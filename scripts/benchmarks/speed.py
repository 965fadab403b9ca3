"""The simulator, training, one forward pass and start-up, each beside its peers on one core."""

import os
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

import cv2
import gymnasium
import numpy as np
import torch
from sklearn.neural_network import MLPClassifier

from alvinn import net
from alvinn.learning.fitting import fit
from alvinn.learning.settings import Settings
from alvinn.learning.trainer import BATCH
from alvinn_sim.weather import WEATHERS

from .common import ALVINN, section, table

ROUNDS, EXAMPLES, EPOCHS = 5, 12_800, 30
Job = Callable[[], float]  # does some work, and returns how many things it did


def run() -> str:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        rows = [*_simulators(), *_training(4, "3x"), *_training(32, "2x"), _forward(), *_start_up()]
    finally:
        os.sched_setaffinity(0, cores)
    return section(
        "Speed",
        f"One core, in one run, with ours and the peers taking turns; the best of {ROUNDS} rounds. "
        "Simulator steps go through `gymnasium.make`, camera included. Training is in float32 with "
        f"Adam, on {EXAMPLES:,} examples in batches of {BATCH}, for {EPOCHS} epochs. "
        "The ratio is to the first peer named.",
        table(["Work", "Ours", "Peers", "Ratio", "Target"], rows),
    )


def _rates(jobs: dict[str, Job]) -> dict[str, float]:
    best = dict.fromkeys(jobs, 0.0)
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            start = time.perf_counter()
            best[name] = max(best[name], job() / (time.perf_counter() - start))
    return best


def _stepping(env: gymnasium.Env[Any, Any], steps: int, act: Callable[[Any], Any]) -> Job:
    info = env.reset(seed=1)[1]

    def job() -> float:
        nonlocal info
        for _ in range(steps):
            *_, ended, cut, info = env.step(act(info))
            if ended or cut:
                info = env.reset()[1]
        return steps

    return job


def _simulators() -> list[list[str]]:
    def ours(**choices: Any) -> Job:
        env = gymnasium.make("alvinn_sim.env:Alvinn/Road-v0", **choices)
        return _stepping(env, 3000, lambda info: np.array([info["teacher_steering"]], np.float32))

    os.environ["SDL_VIDEODRIVER"] = "offscreen"  # highway-env draws nothing under "dummy"
    camera = {"type": "GrayscaleObservation", "observation_shape": (32, 30), "stack_size": 1}
    config = {"observation": {**camera, "weights": [0.3, 0.6, 0.1]}, "vehicles_count": 0}
    config |= {"policy_frequency": 15, "duration": 10_000}
    highway = gymnasium.make("highway_env:highway-v0", config=config)
    creep = np.array([0, 0.02, 0], np.float32)
    rates = _rates(
        {
            "CarRacing": _stepping(gymnasium.make("CarRacing-v3"), 150, lambda _: creep),
            "highway-env": _stepping(highway, 150, lambda _: 1),
            "96x72": ours(),
            "96x96": ours(height=96),
            **{weather: ours(weather=weather) for weather in WEATHERS},
        }
    )
    slowest = min(WEATHERS, key=rates.__getitem__)
    peers = (
        f"CarRacing-v3 {rates['CarRacing']:.0f}; highway-env {rates['highway-env']:,.0f} (32x30)"
    )
    return [
        [
            f"Steps/s, {words}",
            f"{rates[key]:,.0f}",
            peers,
            f"{rates[key] / rates['CarRacing']:.1f}x",
            aim,
        ]
        for key, words, aim in (
            ("96x72", "96x72 (default)", "30x"),
            ("96x96", "96x96", "30x"),
            (slowest, f"slowest weather ({slowest})", ""),
        )
    ]


def _torch_net(hidden: int) -> Any:
    nn = torch.nn
    return nn.Sequential(nn.Linear(960, hidden), nn.Sigmoid(), nn.Linear(hidden, 30))


def _training(hidden: int, target: str) -> list[list[str]]:
    rng, layers = np.random.default_rng(0), (960, hidden, 30)
    X = rng.standard_normal((EXAMPLES, 960), dtype=np.float32) * np.float32(0.05)
    Y = (X[:, :30] > 0).astype(np.float32)

    def ours() -> float:
        start, steps = net.random_weights(layers, rng), EPOCHS * EXAMPLES // BATCH
        list(fit(start, layers, X, Y, Settings(), steps=steps, alpha=0.01, lam=0.01))
        return steps * BATCH

    def pytorch() -> float:
        model, loss = _torch_net(hidden), torch.nn.BCEWithLogitsLoss()
        adam = torch.optim.Adam(model.parameters(), 0.01, weight_decay=1e-6, fused=True)
        batches = list(zip(*(torch.from_numpy(a).split(BATCH) for a in (X, Y)), strict=True))
        for inputs, targets in batches * EPOCHS:
            adam.zero_grad()
            loss(model(inputs), targets).backward()
            adam.step()
        return EPOCHS * EXAMPLES

    def scikit_learn() -> float:
        model = MLPClassifier(
            (hidden,),
            "logistic",
            batch_size=BATCH,
            max_iter=EPOCHS,
            shuffle=False,
            n_iter_no_change=EPOCHS,
        )
        with warnings.catch_warnings(action="ignore"):
            return float(model.fit(X, Y).n_iter_ * EXAMPLES)

    rates = _rates({"ours": ours, "PyTorch, fused Adam": pytorch, "scikit-learn": scikit_learn})
    rate = rates.pop("ours")
    order = sorted(rates, key=rates.__getitem__, reverse=True)
    peers = "; ".join(f"{name} {rates[name] / 1000:.0f}k" for name in order)
    work = f"Training 960-{hidden}-30, examples/s"
    return [[work, f"{rate / 1000:.0f}k", peers, f"{rate / rates[order[0]]:.1f}x", target]]


def _forward() -> list[str]:
    rng, layers, calls = np.random.default_rng(0), (960, 4, 30), 20_000
    Thetas = net.roll(net.random_weights(layers, rng).astype(np.float32), layers)
    x = rng.standard_normal(960, dtype=np.float32)
    model, tensor = _torch_net(4).append(torch.nn.Sigmoid()), torch.from_numpy(x)

    def pytorch() -> float:
        with torch.inference_mode():
            return sum(model(tensor) is not None for _ in range(calls))

    def ours() -> float:
        return sum(net.forward(Thetas, x) is not None for _ in range(calls))

    mine, theirs = _rates({"ours": ours, "PyTorch": pytorch}).values()
    peer = f"PyTorch {1e6 / theirs:.1f} us"
    return ["One forward pass", f"{1e6 / mine:.1f} us", peer, f"{mine / theirs:.1f}x", "2.5x"]


def _start_up() -> list[list[str]]:
    def starting(*command: str) -> Job:
        return lambda: float(subprocess.check_output(command) is not None)

    everything = "from alvinn import load_model, open_recording, train"
    rates = _rates(
        {
            "peer": starting(sys.executable, "-c", "import sklearn.neural_network"),
            "import alvinn": starting(sys.executable, "-c", "import alvinn"),
            everything: starting(sys.executable, "-c", everything),
            "alvinn --help": starting(*ALVINN, "--help"),
        }
    )
    peer = rates.pop("peer")
    words = f"`import sklearn.neural_network` {1 / peer:.2f} s"
    return [
        [f"`{name}`", f"{1 / rate:.2f} s", words, f"{rate / peer:.1f}x", "3x"]
        for name, rate in rates.items()
    ]
