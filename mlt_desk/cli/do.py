"""`mlt-desk do`: run a procedure, and save the party in place."""

import textwrap
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mlt_desk.cli.console import Parser, legible, report, say, warn
from mlt_desk.cli.show_fight import fight_news
from mlt_desk.errors import BadInput, DeskError
from mlt_desk.exchange.sources import open_for_change
from mlt_desk.procedures import available, procedure_named
from mlt_desk.rules import Dice, Field, Game, Procedure, perform, prepare
from mlt_desk.rules.dice import parse_faces
from mlt_desk.rules.forms import Figures, FlagField, MoneyField, Note, NumberField, Picker, PickMany
from mlt_desk.storage import ChangedOutside
from mlt_desk.text import listed

_MOST_TRIES = 30
_WHO = {
    "party": "It is for the whole party.",
    "one": "Name one member with --who.",
    "some": "Name one or more members, each with --who.",
    "any": "It is for everyone that it applies to, or for those named with --who.",
}


def add_arguments(parser: Parser) -> None:
    parser.usage = "mlt-desk do FILE PROCEDURE [KEY=VALUE]... [options]"
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, nargs="?", help="the party")
    add("procedure", metavar="PROCEDURE", nargs="?", help="what to do")
    add("inputs", metavar="KEY=VALUE", nargs="*", type=legible, help="the procedure's inputs")
    add("--who", metavar="NAME", action="append", default=[], help="whom it is for; repeatable")
    add("--dice", metavar="3,5,1", default="", help="the faces of dice rolled at the table")
    add("--seed", metavar="N", type=int, help="the same seed, the same rolls")
    add("--dry-run", action="store_true", help="say what would happen, and save nothing")
    add("-h", "--help", action="store_true", help="list a FILE's procedures, or one's inputs")
    parser.set_defaults(parser=parser)


def run(given: Namespace) -> None:
    if given.help and not given.procedure:
        listing = list(_procedure_list(open_for_change(given.file)[1])) if given.file else []
        say("\n".join([given.parser.format_help(), *listing]).rstrip())
        return None
    if not given.procedure:
        raise BadInput("Name a party and a procedure. “mlt-desk do FILE --help” lists them.")
    for _ in range(_MOST_TRIES - 1):
        # Another command may save first. This one then starts again from what that one left.
        with suppress(ChangedOutside):
            return _carry_out(given)
    return _carry_out(given)


def _carry_out(given: Namespace) -> None:
    file, game = open_for_change(given.file)
    procedure = procedure_named(game, given.procedure)
    who = [game.named(name).id for name in given.who]
    inputs = _inputs(given.inputs)
    if given.help:
        say("\n".join(_procedure_help(game, procedure, who, inputs)))
        return
    dice = Dice(given.seed, parse_faces(given.dice))
    outcome = perform(game, procedure, who, inputs, dice)
    lines = [*(line.text for line in outcome.lines), *fight_news(game, Game(outcome.party, game))]
    text = "\n".join(lines) or f"{procedure.title}: done."
    if given.dry_run or outcome.party == game.party:
        say(text)
    else:
        file.save(outcome.party)
        report(text)
    if dice.supplied:
        warn(f"These dice were not needed: {listed(map(str, dice.supplied))}.")
    if given.dry_run:
        warn("Nothing was saved.")


def _inputs(words: list[str]) -> dict[str, str]:
    inputs: dict[str, str] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not key or not equals:
            raise BadInput(f"“{word}” is not an input. Write it as KEY=VALUE, such as amount=3.")
        if key in inputs:
            raise BadInput(f"The input “{key}” is given twice.")
        inputs[key] = value
    return inputs


def _procedure_list(game: Game) -> Iterator[str]:
    procedures = available(game)
    width = max(map(len, procedures))
    yield f"procedures of {game.ruleset.name}:"
    for key in sorted(procedures):
        yield f"  {key:<{width}}  {procedures[key].summary or procedures[key].title}"


def _procedure_help(
    game: Game, procedure: Procedure, who: list[str], inputs: dict[str, str]
) -> Iterator[str]:
    yield f"{procedure.id}: {procedure.summary or procedure.title}"
    yield _WHO[procedure.who]
    if not who and procedure.who in ("one", "some"):
        who = [member.id for member in game.everyone if procedure.applies(game, member)][:1]
        if not who:
            yield "It applies to no one in this party now."
            return
    fields = []
    with suppress(DeskError):
        fields = prepare(game, procedure, who, inputs).fields
    fields = [field for field in fields if not isinstance(field, Note | Figures)]
    whose = f" (for {listed(game.member(each).called for each in who)})" if who else ""
    yield f"\ninputs{whose}:" if fields else "It takes no inputs."
    for field in fields:
        shape = f"  {field.key}={_shape(game, field)}"
        yield textwrap.fill(shape, 96, subsequent_indent=" " * 8)
        yield f"      {'. '.join(filter(None, (field.label, field.help))).rstrip('.')}."
        if default := _default(game, field):
            yield f"      Unless given: {default}"


def _shape(game: Game, field: Field) -> str:
    if isinstance(field, Picker):
        names = [_option_name(game, option.id) for option in field.options]
        more = " (several, with commas)" if isinstance(field, PickMany) else ""
        return " | ".join([*filter(None, names), *(["TEXT"] if field.free else [])]) + more
    if isinstance(field, NumberField):
        return f"NUMBER ({field.low:,} to {field.high:,})"
    if isinstance(field, MoneyField):
        return "SUM"
    return "yes | no" if isinstance(field, FlagField) else "TEXT"


def _default(game: Game, field: Field) -> str:
    if isinstance(field, MoneyField):
        return field.currency.format(field.value)
    if isinstance(field, FlagField):
        return "yes" if field.value else "no"
    values = field.value if isinstance(field.value, tuple) else (field.value,)
    return ", ".join(_option_name(game, str(value)) for value in values if value is not None)


def _option_name(game: Game, option_id: str) -> str:
    return game.member(option_id).called if option_id in game else option_id
