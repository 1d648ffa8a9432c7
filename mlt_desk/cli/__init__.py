"""The `mlt-desk` command. Each subcommand is a module, imported only when it is run.

Nor is the rest of the app imported here until it is needed: `--help` would take 120 ms longer.
"""

import io
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from mlt_desk.cli.alert import alert
from mlt_desk.cli.console import Parser, say, warn
from mlt_desk.errors import BadInput, DeskError, Refusal
from mlt_desk.process import tune_for_speed
from mlt_desk.text import did_you_mean, listed

COMMANDS = {
    "rulesets": ("rulesets", "list the installed games, or add or remove a plugin"),
    "generate": ("generate", "make a whole party"),
    "show": ("show", "list a party's members and their numbers"),
    "check": ("check", "list every broken rule"),
    "export": ("export", "write sheets, a roster or Markdown"),
    "import": ("bring_in", "read a roster, a PDF or another party"),
    "do": ("do", "run a procedure, such as damage or payday"),
    "report": ("report", "write what has happened since the last report, for the players"),
    "pack": ("pack", "take house rules out of a party, or into one"),
}
"""Each command's module and summary."""


def main_windowed() -> int:
    """For a launcher that has no console."""
    sys.argv.insert(1, "--windowed")
    return main()


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
    if arguments is None:
        arguments = sys.argv[1:]
        tune_for_speed(short_lived=bool(arguments) and arguments[0] in COMMANDS)
    complain: Callable[[str], None] = warn
    if "--windowed" in arguments:
        arguments, complain = [each for each in arguments if each != "--windowed"], alert
    try:
        return _run(list(arguments))
    except KeyboardInterrupt:
        return 130
    except DeskError as fault:
        complain(fault.with_example if isinstance(fault, BadInput) else str(fault))
        return 1 if isinstance(fault, Refusal) else 2
    except Exception as error:
        complain(_explained(error))
        return 2


def _explained(error: Exception) -> str:
    try:
        from mlt_desk.storage.disk import reason
        from mlt_desk.storage.error_log import log_error
    except Exception:  # These need the libraries too.
        return f"MLT Desk is damaged ({type(error).__name__}: {error}). Install it again."

    if isinstance(error, OSError) and error.filename:
        return f"“{error.filename}” cannot be used: {reason(error)}."
    return log_error(error)


def _run(arguments: list[str]) -> int:
    try:
        if not arguments or arguments[0] not in COMMANDS:
            return _open_window(arguments)
        name, summary = COMMANDS[arguments[0]]
        parser = Parser(f"mlt-desk {arguments[0]}", f"{summary[0].upper()}{summary[1:]}.")
        command = import_module(f"{__name__}.{name}")
        command.add_arguments(parser)
        return command.run(parser.parse_intermixed_args(arguments[1:])) or 0
    except SystemExit as stop:  # How argparse ends once it has shown its help.
        return int(stop.code or 0)


def _open_window(arguments: list[str]) -> int:
    lines = [f"  {name:<10}{summary}" for name, (_, summary) in COMMANDS.items()]
    parser = Parser("mlt-desk", "A character and retinue manager for tabletop games.")
    parser.usage = "mlt-desk [--windowed] [FILE]\n       mlt-desk COMMAND [--help] ..."
    parser.epilog = "\n".join(["commands:", *lines])
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help="open it in the window")
    parser.add_argument("--windowed", action="store_true", help="show any error in a message box")
    parser.add_argument("--version", action="store_true", help="show the version")
    if arguments and arguments[0].isalpha() and not Path(arguments[0]).is_file():
        hint = did_you_mean(arguments[0], COMMANDS) or f" The commands are {listed(COMMANDS)}."
        raise BadInput(f"“{arguments[0]}” is neither a command nor a file.{hint}")
    given = parser.parse_args(arguments)
    if given.version:
        from importlib.metadata import version

        say(f"MLT Desk {version('mlt-desk')}")
        return 0
    if given.file and not given.file.exists():
        raise BadInput(f"“{given.file}” does not exist.")
    from mlt_desk_ui.app import run

    return run(given.file)


def _prepare_streams() -> None:
    """Pipes get UTF-8. A console that lacks a letter gets its code, not an error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
