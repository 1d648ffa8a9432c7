"""Reading arguments and writing lines."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, TextIO

from mlt_desk.errors import BadInput
from mlt_desk.process import is_closed_pipe

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Parser(argparse.ArgumentParser):
    """Reports a wrong argument as a sentence, like any other bad input."""

    def __init__(self, prog: str, description: str) -> None:
        super().__init__(
            prog,
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
            conflict_handler="resolve",
        )

    def print_help(self, file: object = None) -> None:
        say(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        message = message.removeprefix("argument ")
        raise BadInput(f"{message[0].upper()}{message[1:]}. See “{self.prog} --help”.")


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"-?\d{1,30}", text) or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(
                f"“{text}” is not a whole number from {low:,} to {high:,}"
            )
        return int(text)

    return read


def legible(text: str) -> str:
    """An argument whose bytes are not in the console's encoding could never be saved."""
    if re.search(r"[\ud800-\udfff]", text):
        raise argparse.ArgumentTypeError("it has letters that are not in the console’s encoding")
    return text


def say(text: str = "") -> None:
    try:
        print(_harmless(text), flush=True)
    except OSError as error:
        _silence(sys.stdout)
        if not is_closed_pipe(error):  # A reader that leaves has all that it wants.
            raise BadInput(f"The output cannot be written: {error.strerror}.") from None


def warn(text: str) -> None:
    try:
        print(_harmless(text), file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)


def report(text: str) -> None:
    """`say`, once a file has been changed. The command has worked, even if this does not."""
    try:
        say(text)
    except BadInput as fault:
        warn(f"{fault} The command was carried out all the same.\n{text}")


def _silence(stream: TextIO) -> None:
    """Or Python would fail again as it flushes the stream on exit."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def _harmless(text: str) -> str:
    """A name must not be able to send commands to the terminal."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)
