"""Rectangles for laying out a window by dividing it up."""

from typing import NamedTuple

GAP = 10.0

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        return self.x + across * self.width, self.y + down * self.height

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, x: float, y: float | None = None) -> "Box":
        y = x if y is None else y
        return Box(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)

    def columns(self, *shares: float, gap: float = GAP) -> list["Box"]:
        """Side by side, with widths in these proportions."""
        unit, boxes, x = (self.width - gap * (len(shares) - 1)) / sum(shares), [], self.x
        for share in shares:
            boxes.append(Box(x, self.y, share * unit, self.height))
            x += share * unit + gap
        return boxes

    def rows(self, *shares: float, gap: float = GAP) -> list["Box"]:
        return [box._turned() for box in self._turned().columns(*shares, gap=gap)]

    def cut_left(self, width: float, gap: float = GAP) -> tuple["Box", "Box"]:
        """That much from the left, and the rest. The other cuts also return the piece first."""
        piece, rest = self.columns(width, self.width - width - gap, gap=gap)
        return piece, rest

    def cut_right(self, width: float, gap: float = GAP) -> tuple["Box", "Box"]:
        rest, piece = self.cut_left(self.width - width - gap, gap)
        return piece, rest

    def cut_top(self, height: float, gap: float = GAP) -> tuple["Box", "Box"]:
        piece, rest = self._turned().cut_left(height, gap)
        return piece._turned(), rest._turned()

    def cut_bottom(self, height: float, gap: float = GAP) -> tuple["Box", "Box"]:
        rest, piece = self.cut_top(self.height - height - gap, gap)
        return piece, rest

    def fit(self, aspect: float) -> "Box":
        """The largest centred box whose width is `aspect` times its height."""
        width = min(self.width, self.height * aspect)
        return self.inset((self.width - width) / 2, (self.height - width / aspect) / 2)

    def _turned(self) -> "Box":
        return Box(self.y, self.x, self.height, self.width)
