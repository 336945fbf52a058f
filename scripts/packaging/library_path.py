"""Runs as the Linux app starts, so that a file manager opened from it loads its own libraries."""

import os

os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
# The compiling process is this same program, and must then set the path again for itself.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
