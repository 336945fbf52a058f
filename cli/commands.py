"""Read the arguments, run a command, and turn bad input into a message and exit status 2."""

import argparse
import errno
import importlib
import io
import os
import sys
from difflib import get_close_matches

from model import VERSION
from model.errors import InputError, quoted

COMMANDS = {
    "trace": ("cli.trace", "print one run as CSV, a row a round"),
    "compare": ("cli.compare", "play many runs and summarise them"),
    "next": ("cli.next", "judge a history, and give each policy's chance of each arm after it"),
    "import": ("cli.importing", "turn a CSV, TSV or xlsx file into a scenario"),
    "worksheet": ("cli.worksheet", "print homework, with other numbers for each student"),
    "slides": ("cli.slides", "write a lesson or a course as a PDF, a page for each click"),
    "list": ("cli.listing", "list the policies, bandits, presets and lessons"),
}
CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def _refuse_a_slip(word: str) -> None:
    """Anything else in a command's place is taken for a scenario."""
    meant = get_close_matches(word.lower(), COMMANDS, 1, 0.75)
    if meant and word.isalpha() and not os.path.exists(word):
        raise InputError(f"{quoted(word)} is not a command. Did you mean “{meant[0]}”?")


def run(arguments: list[str]) -> int:
    if not (sys.stdout and sys.stderr):  # on Windows, the window's program has no console
        nowhere = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
        sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if arguments and arguments[0] in COMMANDS:
        name, summary = COMMANDS[arguments[0]]
        parser = argparse.ArgumentParser(f"banditscope {arguments[0]}", description=summary)
        arguments = arguments[1:]
    else:
        name = "cli.window"
        listing = "\n".join(f"  {word:11}{summary}" for word, (_, summary) in COMMANDS.items())
        parser = argparse.ArgumentParser(
            "banditscope",
            description="Watch bandit algorithms think. With no command, open the window.",
            epilog=f"commands, each with its own --help:\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.add_argument("--version", action="version", version=f"Banditscope {VERSION}")
    try:
        if name == "cli.window" and arguments:
            _refuse_a_slip(arguments[0])
        command = importlib.import_module(name)
        command.add_arguments(parser)
        status: int | None = command.run(parser.parse_args(arguments))
        sys.stdout.flush()
    except InputError as error:
        print(f"banditscope: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nbanditscope: stopped.", file=sys.stderr)
        return 130
    except OSError as error:  # the output was closed, as by `| head`, or its disk is full
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in CLOSED_PIPE:
            return 0
        print(f"banditscope: {error}", file=sys.stderr)
        return 2
    return status or 0
