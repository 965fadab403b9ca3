"""Our screens and results inside a notebook. Importing this package loads nothing heavy."""

import sys


def in_notebook() -> bool:
    """Whether this is a notebook's kernel. Spyder's console is a kernel too, but has no widgets."""
    if "ipykernel" not in sys.modules or "spyder_kernels" in sys.modules:
        return False
    return hasattr(sys.modules["IPython"].get_ipython(), "kernel")
