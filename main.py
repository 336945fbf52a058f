"""The entry point: hands over to the command line, or through it to the window."""

import multiprocessing
import os
import sys


def main() -> int:
    multiprocessing.freeze_support()  # in a packaged app, the compiling process starts here
    # Nothing here multiplies matrices, and idle BLAS threads would slow the start and take cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from cli.commands import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
