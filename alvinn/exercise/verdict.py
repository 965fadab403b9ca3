"""The outcome of checking a function, in words, as JSON and in a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np

from alvinn import net
from alvinn.exercise.diagnosis import PARTS, STEPS, UNCHECKED, Finding

ROWS_EACH = 3
SIGNS = {"right": "✓", "wrong": "✗", "to do": "○", "unchecked": "?"}
COLOURS = {"right": "#009e73", "wrong": "#d55e00", "to do": "#888", "unchecked": "#888"}


@dataclass(frozen=True)
class Agreement:
    """Backprop beside the slope of the function's own J, on one net."""

    layers: tuple[int, ...]
    lam: float
    check: net.GradientCheck

    def __str__(self) -> str:
        """From each layer's bias and weights, the entries that agree least."""
        check, shape = self.check, "-".join(map(str, self.layers))
        lines = [f"A {shape} net at lambda {self.lam:g}, where the two agreed least:", ""]
        lines.append(f"{'':12}{'backprop':>16}{'numerical':>16}")
        matrices = net.roll(check.backprop, self.layers), net.roll(check.numerical, self.layers)
        for layer, (D, slopes) in enumerate(zip(*matrices, strict=True), start=1):
            for cut in PARTS.values():
                gaps = np.full(D.shape, -1.0)
                gaps[cut] = np.abs(D - slopes)[cut]
                for entry in np.argsort(-gaps, axis=None)[: min(ROWS_EACH, D[cut].size)]:
                    row, column = divmod(int(entry), D.shape[1])
                    ours, measured = D[row, column], slopes[row, column]
                    mark = "" if np.isclose(ours, measured, atol=1e-6) else "  differs"
                    place = f"Theta{layer}[{row}, {column}]"
                    lines.append(f"{place}{ours:16.10f}{measured:16.10f}{mark}")
        return "\n".join([*lines, "", f"Relative difference: {check.relative_difference:.1e}"])


@dataclass(frozen=True, repr=False)
class Verdict:
    """Print it for the diagnosis. In a notebook it shows itself."""

    cost: str  # the function's name
    steps: Sequence[Finding] = (UNCHECKED,) * len(STEPS)
    error: str = ""  # what stopped it
    worst: Agreement | None = None  # where backprop was furthest from the slope of its own J
    unhandled: dict[str, str] = field(default_factory=dict)  # optional nets that it cannot run

    @property
    def passed(self) -> bool:
        return not self.error and all(step.right for step in self.steps)

    @property
    def faults(self) -> list[str]:
        faults = [fault for step in self.steps for fault in step.faults]
        return [self.error, *faults] if self.error else faults

    @property
    def relative_difference(self) -> float | None:
        """None until there is a gradient to check."""
        difference = self.worst.check.relative_difference if self.worst else np.nan
        return float(difference) if np.isfinite(difference) else None

    def report(self) -> dict[str, object]:
        keys = "cost", "passed", "relative_difference", "faults", "unhandled"
        states = {title: step.state for title, step in zip(STEPS, self.steps, strict=True)}
        return {key: getattr(self, key) for key in keys} | {"steps": states}

    def conclusion(self) -> list[str]:
        consistent = self.worst and self.worst.check.passed
        if self.error:
            return [f"Stopped. {self.error}"]
        if not self.passed:
            words = f"Not yet: {sum(step.right for step in self.steps)} of 5 steps are right."
            if consistent and any(step.state == "wrong" for step in self.steps):
                words += " The gradient agrees with your J, but that J is not the lecture's cost."
            return [words]
        lines = ["Passed: J and its gradient are the lecture's."]
        if not consistent:
            lines.append("J is a little rough, which blurs its slope. Is it rounded, or float32?")
        if self.unhandled:
            lines.append(f"Optional, and not handled: {'; '.join(self.unhandled)}.")
        return lines

    def ticks(self) -> list[str]:
        lines = []
        for number, (title, step) in enumerate(zip(STEPS, self.steps, strict=True), 1):
            lines.append(f"{SIGNS[step.state]} {number}. {title}: {step.state}")
            lines += [f"     {fault}" for fault in step.faults]
        return lines

    def _details(self) -> str:
        reasons = [f"With {kind}: {why}" for kind, why in self.unhandled.items()]
        return "\n\n".join([str(self.worst), *reasons] if self.worst else [])

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        blocks = self._details(), "\n".join(self.ticks()), "\n".join(self.conclusion())
        return "\n\n".join(filter(None, blocks))

    def __repr__(self) -> str:
        right = sum(step.right for step in self.steps)
        return f"<Verdict on {self.cost}: {right} of 5 steps right; print it for the diagnosis>"

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<div style="margin:.25em 0"><b style="color:{COLOURS[step.state]};'
            f'display:inline-block;width:1.5em" title="{step.state}">{SIGNS[step.state]}</b>'
            f"<b>{number}. {escape(title)}</b>"
            + "".join(f'<div style="margin-left:1.5em">{escape(f)}</div>' for f in step.faults)
            + "</div>"
            for number, (title, step) in enumerate(zip(STEPS, self.steps, strict=True), 1)
        )
        summary = "<summary>Backprop beside the numerical gradient</summary>"
        details = (
            self._details() and f"<details>{summary}<pre>{escape(self._details())}</pre></details>"
        )
        words = escape(" ".join(self.conclusion()))
        return f'<div class="tex2jax_ignore mathjax_ignore">{rows}<p>{words}</p>{details}</div>'


@dataclass(frozen=True, repr=False)
class Verdicts:
    """Several functions, each checked on its own."""

    checks: list[Verdict]

    @property
    def passed(self) -> bool:
        return all(self.checks)

    @property
    def relative_difference(self) -> float | None:
        """The largest."""
        each = (check.relative_difference for check in self.checks)
        return max((difference for difference in each if difference is not None), default=None)

    def report(self) -> dict[str, object]:
        return {
            "passed": self.passed,
            "relative_difference": self.relative_difference,
            "checks": [check.report() for check in self.checks],
        }

    def _count(self) -> str:
        return f"{sum(map(bool, self.checks))} of {len(self.checks)} passed"

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        each = (
            "\n".join([check.cost, *check.ticks(), *check.conclusion()]) for check in self.checks
        )
        return "\n\n".join([*each, f"{self._count()}."])

    def __repr__(self) -> str:
        return f"<Verdicts: {self._count()}; print it for the diagnoses>"

    def _repr_html_(self) -> str:
        return "".join(f"<h4>{escape(c.cost)}</h4>{c._repr_html_()}" for c in self.checks)
