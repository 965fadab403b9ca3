"""Training and one forward pass, each beside its peers."""

import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from sklearn.neural_network import MLPClassifier

from alvinn import net
from alvinn.learning.fitting import fit
from alvinn.learning.settings import Settings
from alvinn.learning.trainer import BATCH

from .common import section, table

ROUNDS, EXAMPLES, EPOCHS = 5, 12_800, 30
Job = Callable[[], float]  # does some work, and returns how many things it did


def run() -> str:
    torch.set_num_threads(1)
    return section(
        "The trainer",
        f"CPU time on one thread, ours and the peers taking turns; the best of {ROUNDS} rounds. "
        f"Training is in float32 with Adam, on {EXAMPLES:,} examples in batches of {BATCH}, for "
        f"{EPOCHS} epochs. The ratio is to the fastest peer, which is named first.",
        table(["Work", "Ours", "Peers", "Ratio"], [_training(4), _training(32), _forward()]),
    )


def _rates(jobs: dict[str, Job]) -> dict[str, float]:
    best = dict.fromkeys(jobs, 0.0)
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            start = time.process_time()
            best[name] = max(best[name], job() / (time.process_time() - start))
    return best


def _torch_net(hidden: int) -> Any:
    nn = torch.nn
    return nn.Sequential(nn.Linear(960, hidden), nn.Sigmoid(), nn.Linear(hidden, 30))


def _training(hidden: int) -> list[str]:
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
    return [work, f"{rate / 1000:.0f}k", peers, f"{rate / rates[order[0]]:.1f}x"]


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
    return ["One forward pass", f"{1e6 / mine:.1f} us", peer, f"{mine / theirs:.1f}x"]
