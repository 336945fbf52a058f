"""The entry point: hands over to the command line, or through it to the window."""

import os
import sys


def main() -> int:
    # Nothing here multiplies matrices, and idle BLAS threads would slow the start and take cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from cli.commands import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
