"""Lends the system's Protobuf to a Python that has none, such as pyenv's.

`arena` puts this package on the path of whichever Python it starts, so pip may not have run.
"""

import sys

try:
    import google.protobuf  # noqa: F401
except ModuleNotFoundError:
    sys.path.append("/usr/lib/python3/dist-packages")
