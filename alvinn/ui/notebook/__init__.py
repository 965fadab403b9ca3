"""Our screens and results inside a notebook. Importing this package loads nothing heavy."""

from typing import TYPE_CHECKING

from alvinn.progress import in_notebook

if TYPE_CHECKING:
    from alvinn.ui.app import Window

__all__ = ["embed", "in_notebook"]


def embed(window: "Window") -> None:
    """Show the window's screen under the running cell, and return at once."""
    from IPython.display import display

    from alvinn.ui.notebook.widget import ScreenWidget

    display(ScreenWidget(window))  # type: ignore[no-untyped-call]
