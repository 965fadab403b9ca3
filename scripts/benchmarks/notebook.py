"""The notebook's widget in JupyterLab in Chromium: pictures a second, and key to picture."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from .common import section, table
from .lab import opened, write_notebook

SCREENS = {
    "Teaching by keys": 'alvinn.demo(driver="keys")',
    "A net in traffic": 'alvinn.drive(road="two-lane", traffic="moving")',
    "The lecture's `training`": 'alvinn.lecture("training")',
}
PRESSES, PAUSE_MS = 16, 310
# T swaps the theme, so the first picture that answers a key can be told by its corner's colour.
STOPWATCH = """
window.pictures = []; window.lags = [];
let pressedAt = null, light = false;
addEventListener("keydown", (e) => { if (e.key === "t") pressedAt = e.timeStamp; }, true);
const corner = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const show = ImageBitmapRenderingContext.prototype.transferFromImageBitmap;
ImageBitmapRenderingContext.prototype.transferFromImageBitmap = function (picture) {
  const was = light, since = pressedAt;
  pictures.push(performance.now());
  window.pixels = picture.width;
  if (since !== null) {
    corner.drawImage(picture, 0, 0);
    light = corner.getImageData(0, 0, 1, 1).data[0] > 128;
  }
  show.call(this, picture);
  if (light !== was) {
    pressedAt = null;
    requestAnimationFrame(() => lags.push(performance.now() - since));
  }
};
"""


def run() -> str:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        cells = (f"import alvinn\nshown = {call}" for call in SCREENS.values())
        write_notebook(path := Path(folder, "screens.ipynb"), *cells)
        with opened(path, STOPWATCH) as (page, relay):
            for number, name in enumerate(SCREENS):
                cell = page.locator(".jp-CodeCell").nth(number)
                cell.locator(".cm-content").click()
                page.keyboard.press("Control+Enter")
                for relay.delay_s in (0.0, 0.15):
                    cell.locator(".alvinn").click()
                    rows.append([name, f"{1000 * relay.delay_s:.0f}", *_measured(page)])
                    page.keyboard.press("Tab")
                relay.delay_s = 0.0
    return section(
        "In a notebook",
        "JupyterLab in headless Chromium, with the browser, the server and the kernel "
        "on one machine. A relay adds the delay, half in each direction. A key is timed from the "
        f"browser's event to the first animation frame that shows its effect, {PRESSES} times.",
        table(
            [
                "Screen",
                "Added delay, ms",
                "Width",
                "Pictures a second",
                "Key to picture, ms",
                "At most",
            ],
            rows,
        ),
    )


def _measured(page: Any) -> list[str]:
    page.wait_for_timeout(3200)
    page.evaluate("pictures.length = lags.length = 0")
    for press in range(PRESSES):
        page.keyboard.press("t")
        page.wait_for_timeout(PAUSE_MS + 3 * press)
    times, lags, pixels = page.evaluate("[pictures, lags, pixels]")
    rate = 1000 * (len(times) - 1) / (times[-1] - times[0])
    return [str(pixels), f"{rate:.1f}", f"{np.median(lags):.0f}", f"{max(lags):.0f}"]
