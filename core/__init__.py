"""Digit Lab's mathematics and files, on plain NumPy and SciPy.

`__init__.pyi` lists the names. Each is imported on first use, so `--help` does not wait for SciPy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
