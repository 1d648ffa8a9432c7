"""Reading arguments and writing lines."""

import argparse
import re
import sys
from collections.abc import Callable
from typing import NoReturn

from mlt_desk.errors import BadInput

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
    print(_harmless(text))


def warn(text: str) -> None:
    print(_harmless(text), file=sys.stderr)


def _harmless(text: str) -> str:
    """A name must not be able to send commands to the terminal."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)
