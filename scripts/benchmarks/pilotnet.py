"""NVIDIA's PilotNet in PyTorch: the convolutional net that ours is measured against.

The layers are those of Bojarski et al., "End to End Learning for Self-Driving Cars" (2016). The
training recipe is ours, the strongest of those tried: normalised, mirrored and shifted pictures,
batch normalisation (which folds into the convolutions afterwards), Adam, a running average of the
weights, and checkpoints scored on validation blocks inside the training part.
"""

import copy
import time
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
import torch
from torch import nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from alvinn.arrays import Floats, Frame
from alvinn.driving.loop import Control, Senses
from alvinn.recordings.recording import Recording

CROP = 0.35  # of the frame, from the top
SIDE_STEERING = 0.2
SHIFT_PX = 4
CROPS = 0.0, 0.25, 0.4, 0.55
JOLT_PX, JOLT_STEERING = 31, 0.2  # 0.004 of steering for each pixel of a frame 320 wide
BATCH, STEPS, CHECK_EVERY = 32, 1200, 100
BLOCKS, VALIDATION_BLOCKS = 30, (9, 19, 29)  # a tenth, spread through the training part


@dataclass(frozen=True)
class Result:
    best_checkpoint_rmse: float
    last_weights_rmse: float
    seconds: float  # decoding and training; not importing PyTorch, nor scoring
    seconds_to_best: float  # when the best checkpoint had been reached

    @property
    def rmse(self) -> float:
        """A small validation set can pick badly, so PilotNet gets the benefit of hindsight."""
        return min(self.best_checkpoint_rmse, self.last_weights_rmse)


def network() -> Any:
    layers: list[Any] = []
    for shape in (3, 24, 5, 2), (24, 36, 5, 2), (36, 48, 5, 2), (48, 64, 3, 1), (64, 64, 3, 1):
        layers += [nn.Conv2d(*shape, bias=False), nn.BatchNorm2d(shape[1]), nn.ReLU(inplace=True)]
    layers += [nn.Flatten(), nn.Dropout(0.2)]
    for fan_in, fan_out in (1152, 100), (100, 50), (50, 10):
        layers += [nn.Linear(fan_in, fan_out), nn.ELU()]
    return nn.Sequential(*layers, nn.Linear(10, 1), nn.Flatten(0))


def normalise(pictures: Any) -> Any:
    """Each picture to mean 0 in every channel and spread 1, which takes out the lighting."""
    centred = pictures.float()
    centred -= centred.mean((2, 3), keepdim=True)
    return centred / (centred.square().mean((1, 2, 3), keepdim=True).sqrt() + 4)


def prepare(frames: list[Frame], crop: float) -> Any:
    """66x200 YUV, kept channels-last, the layout in which convolutions are fastest on a CPU."""
    small = [
        cv2.resize(frame[round(crop * len(frame)) :], (200, 66), interpolation=cv2.INTER_AREA)
        for frame in frames
    ]
    yuv = np.stack([cv2.cvtColor(frame, cv2.COLOR_RGB2YUV) for frame in small])
    return torch.from_numpy(yuv).permute(0, 3, 1, 2)


def shift(pictures: Any) -> None:
    """Move each picture by a few pixels, in place, which makes it harder to learn by heart."""
    for picture in pictures.permute(0, 2, 3, 1).numpy():
        down, across = torch.randint(-SHIFT_PX, SHIFT_PX + 1, (2,)).tolist()
        move = np.array([[1, 0, 2 * across], [0, 1, down]], np.float32)
        picture[:] = cv2.warpAffine(
            picture, move, (200, 66), flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
        )


def jolt(pictures: Any, steering: Any) -> None:
    """The usual lesson in recovery, in place: slide sideways, steer back, and dim or brighten."""
    slides = 2 * torch.rand(len(pictures)) - 1
    for picture, slide in zip(pictures.permute(0, 2, 3, 1).numpy(), slides.tolist(), strict=True):
        move = np.array([[1, 0, JOLT_PX * slide], [0, 1, 0]], np.float32)
        picture[:] = cv2.warpAffine(picture, move, (200, 66), borderMode=cv2.BORDER_REPLICATE)
        picture[..., 0] = np.minimum(picture[..., 0] * (0.5 + 0.7 * torch.rand(1).item()), 255)
    steering += JOLT_STEERING * slides


def answers(weights: Any, pictures: Any) -> Any:
    with torch.no_grad():
        return torch.cat([weights(normalise(part)) for part in pictures.split(BATCH)]).clamp(-1, 1)


def rmse(weights: Any, pictures: Any, steering: Floats) -> float:
    return float(np.sqrt(np.mean((answers(weights, pictures).numpy() - steering) ** 2)))


@dataclass(frozen=True)
class PilotNet:
    """A trained one, which can take the wheel."""

    best: Any  # the checkpoint with the least validation error
    last: Any
    crop: float
    validation_rmse: float
    seconds_to_best: float

    def control(self, senses: Senses) -> Control:
        return Control(answers(self.best, prepare([senses.frame], self.crop)).item())

    def reset(self) -> None:
        pass


def train(
    training: Recording,
    seed: int,
    crop: float = CROP,
    steps: int = STEPS,
    jolts: bool = False,
    mirror: bool = True,
) -> PilotNet:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    started = time.perf_counter()

    validating = np.isin(np.arange(len(training)) * BLOCKS // len(training), VALIDATION_BLOCKS)
    frames, labels = [], []
    for i in np.flatnonzero(~validating).tolist():
        frames.append(training.frame(i))
        labels.append(training.steering[i])
        if sides := training.side_frames(i):
            frames += sides
            labels += [training.steering[i] + SIDE_STEERING, training.steering[i] - SIDE_STEERING]
    X, y = prepare(frames, crop), torch.tensor(labels, dtype=torch.float32).clamp(-1, 1)
    X_validation = prepare([training.frame(i) for i in np.flatnonzero(validating).tolist()], crop)
    model = network().to(memory_format=torch.channels_last)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.98), use_buffers=True).eval()

    adam = torch.optim.Adam(model.parameters(), 1e-3, fused=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(adam, steps)
    best_error, best, seconds_to_best = np.inf, None, 0.0
    for step in range(1, steps + 1):
        rows = torch.randint(len(X), (BATCH,))
        pictures, steering, half = X[rows], y[rows], BATCH // 2 * mirror
        pictures[:half], steering[:half] = pictures[:half].flip(3), -steering[:half]
        shift(pictures)
        if jolts:
            jolt(pictures, steering)
        adam.zero_grad()
        nn.functional.mse_loss(model(normalise(pictures)), steering).backward()
        adam.step()
        schedule.step()
        average.update_parameters(model)
        if step % CHECK_EVERY == 0:
            error = rmse(average, X_validation, training.steering[validating])
            if error < best_error:
                best_error, best = error, copy.deepcopy(average)
                seconds_to_best = time.perf_counter() - started
    return PilotNet(best, average, crop, best_error, seconds_to_best)


def train_to_drive(training: Recording, mirror: bool) -> PilotNet:
    """With jolts, and the crop that does best in a short trial."""
    trials = [train(training, 0, crop, CHECK_EVERY, True, mirror) for crop in CROPS]
    crop = min(trials, key=lambda trial: trial.validation_rmse).crop
    return train(training, 0, crop, STEPS, True, mirror)


def train_and_score(training: Recording, holdout: Recording, seed: int) -> Result:
    started = time.perf_counter()
    pilot = train(training, seed)
    seconds = time.perf_counter() - started
    unseen = prepare([holdout.frame(i) for i in range(len(holdout))], pilot.crop)
    best, last = (rmse(weights, unseen, holdout.steering) for weights in (pilot.best, pilot.last))
    return Result(best, last, seconds, pilot.seconds_to_best)
