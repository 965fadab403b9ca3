"""Our screens and results inside a notebook. Importing this package loads nothing heavy."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from alvinn.ui.app import Window


def in_notebook() -> bool:
    """Whether this is a notebook's kernel. Spyder's console is a kernel too, but has no widgets."""
    if "ipykernel" not in sys.modules or "spyder_kernels" in sys.modules:
        return False
    return hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def embed(window: "Window") -> None:
    """Show the window's screen under the running cell, and return at once."""
    from IPython.display import display

    from alvinn.ui.notebook.widget import ScreenWidget

    display(ScreenWidget(window))  # type: ignore[no-untyped-call]
