"""Writing a party in the format that OUT's suffix picks."""

from argparse import Namespace
from pathlib import Path

from mlt_desk.cli.console import Parser, legible, report, warn
from mlt_desk.deferred import deferred_imports
from mlt_desk.errors import BadInput, Refusal
from mlt_desk.exchange.sources import ROSTER_SUFFIXES
from mlt_desk.party import Party
from mlt_desk.party.limits import LONGEST_NAME, check_length
from mlt_desk.printing import LAYOUTS, PAPERS, PrintJob, render, render_each
from mlt_desk.rules import Game
from mlt_desk.storage import (
    SUFFIX,
    PartyFile,
    check_replaceable,
    party_to_bytes,
    safe_to_replace,
    write_file,
    writing_together,
)
from mlt_desk.storage.disk import path_key
from mlt_desk.text import counted, listed

with deferred_imports():  # Each format loads only what it needs.
    from mlt_desk.exchange import markdown, roster_out
    from mlt_desk.handouts import making as handing_out
    from mlt_desk.printing import selection

SUFFIXES = (SUFFIX, ".pdf", ".csv", ".xlsx", ".md")
_PDF_SWITCHES = {
    "reference": "add the fuller text of each player’s proficiencies, powers and spells",
    "double-sided": "start each packet on a new leaf",
    "fillable": "make hit points, ammunition and coins fillable on a tablet",
    "no-portraits": "leave out portraits",
    "gm-notes": "add the GM’s notes to the gm layout",
    "only-changed": "only those who changed since the last print, which FILE then remembers",
}


def add_new_party_arguments(parser: Parser) -> None:
    parser.add_argument("--ruleset", metavar="ID", help="the game (mlt)")
    parser.add_argument("--premise", metavar="ID", help="its premise (the preselected one)")
    parser.add_argument("--name", metavar="TEXT", type=_party_name, help="the party's name")


def _party_name(text: str) -> str:
    check_length("A party’s name", text, LONGEST_NAME)
    return legible(text)


def add_arguments(parser: Parser, *, required: bool = True) -> None:
    add = parser.add_argument
    add("-o", "--out", metavar="OUT", type=Path, required=required, help=listed(SUFFIXES, "or"))
    add("--force", action="store_true", help="replace OUT, whatever it holds")
    add("--who", metavar="NAME", action="append", default=[], help="only this member; repeatable")
    add("--per-player", action="store_true", help="a PDF or a player’s file for each player")
    add("--invitation", action="store_true", help="a file in which a player makes a character")
    add = parser.add_argument_group("for a PDF").add_argument
    add("--layout", choices=LAYOUTS, help="packets, unless given")
    add("--paper", type=str.lower, choices=PAPERS, help="the locale’s, unless given")
    for flag, summary in _PDF_SWITCHES.items():
        add(f"--{flag}", action="store_true", help=summary)


def check(given: Namespace, source: Path | None = None) -> None:
    """Refuse a useless OUT before any work is done."""
    out: Path = given.out
    suffix = out.suffix.lower()
    if suffix not in SUFFIXES:
        raise BadInput(f"“{out}” must end in {listed(SUFFIXES, 'or')}, which picks the format.")
    for flag in ("layout", *_PDF_SWITCHES):
        if suffix != ".pdf" and getattr(given, flag.replace("-", "_")):
            raise BadInput(f"--{flag} is only for a PDF, and “{out}” is not one.")
    if given.gm_notes and given.layout != "gm":
        raise BadInput("--gm-notes is only for --layout gm: players’ pages never carry secrets.")
    if given.per_player and suffix not in (".pdf", SUFFIX):
        raise BadInput(
            f"--per-player is only for a PDF or a {SUFFIX} file, and “{out}” is neither."
        )
    if given.invitation and (suffix != SUFFIX or given.who or given.per_player):
        raise BadInput(f"An invitation is one {SUFFIX} file, with no members in it.")
    if source and path_key(source) == path_key(out) and hands_out(given) and not given.per_player:
        raise BadInput(f"“{out}” is the party itself. Give the handout another name.")
    if source and path_key(source) == path_key(out) and not given.force:
        raise BadInput(f"“{out}” is the file being read. Add --force to replace it.")
    check_replaceable([] if given.per_player else [out], force=given.force)


def hands_out(given: Namespace) -> bool:
    """Whether OUT is an invitation or a player's file."""
    chosen = given.who or given.per_player or given.invitation
    return bool(chosen) and given.out.suffix.lower() == SUFFIX


def write(game: Game, given: Namespace, record_in: PartyFile | None = None) -> None:
    """With `record_in`, that file remembers what was printed or handed out."""
    out: Path = given.out
    suffix = out.suffix.lower()
    who = [game.named(name).id for name in given.who]
    if suffix == ".pdf":
        _write_pdfs(game.party, who, given, record_in)
        return
    if foe := next((member for member in map(game.member, who) if member.band), None):
        raise BadInput(f"{foe.called} is not of the company, and can be exported only as a PDF.")
    if hands_out(given):
        _write_handouts(game, who, given, record_in)
        return
    if suffix == SUFFIX:
        PartyFile(out).save(game.party, overwrite=given.force or safe_to_replace(out))
    elif suffix in ROSTER_SUFFIXES:
        data, remark = roster_out.roster_file(game, suffix, who)
        write_file(out, data)
        if remark:
            warn(remark)
    else:
        write_file(out, markdown.party_markdown(game.party, who or None).encode())
    size = "" if who else f", {counted(len(game.members), 'member')}"
    report(f"Wrote {out}: {game.party.called}{size}.")


def _write_handouts(
    game: Game, who: list[str], given: Namespace, record_in: PartyFile | None
) -> None:
    out: Path = given.out
    ids = handing_out.with_retinues(game, who)
    if given.per_player:
        held = handing_out.players(game, map(game.member, ids) if ids else None)
        if not held:
            raise Refusal("There is no one to hand out. Write an --invitation instead.")
        files = {
            out.with_name(f"{out.stem} - {name}{out.suffix}"): handing_out.handout(
                game, player.member_ids
            )
            for name, player in selection.by_file_name(held).items()
        }
    else:
        files = {
            out: handing_out.invitation(game)
            if given.invitation
            else handing_out.handout(game, ids)
        }
    if record_in and path_key(record_in.path) in map(path_key, files):
        raise BadInput(f"“{record_in.path}” is the party itself. Give the handouts another name.")
    check_replaceable(files, force=given.force)
    with writing_together({path: party_to_bytes(each) for path, each in files.items()}):
        noted = handing_out.noting_handouts(game.party, files.values())
        if record_in and noted is not game.party:
            try:
                record_in.save(noted)
            except BadInput as fault:
                warn(f"The party will not remember who holds this. {fault}")
    for path, each in files.items():
        holds = counted(len(each.members), "member") if each.members else "an invitation"
        report(f"Wrote {path}: {game.party.called}, {holds}.")


def _write_pdfs(
    party: Party, who: list[str], given: Namespace, record_in: PartyFile | None
) -> None:
    out: Path = given.out
    job = PrintJob(
        who=tuple(who) or None,
        layout=given.layout or "packets",
        paper=given.paper,
        reference=given.reference,
        double_sided=given.double_sided,
        only_changed=given.only_changed,
        fillable=given.fillable,
        portraits=not given.no_portraits,
        gm_notes=given.gm_notes,
        to_record=record_in is not None,
    )
    if given.per_player:
        each = render_each(party, job)
        files = {out.with_name(f"{out.stem} - {name}"): printed for name, printed in each.items()}
    else:
        files = {out: render(party, job)}
    check_replaceable(files, force=given.force)
    with writing_together({path: printed.pdf for path, printed in files.items()}):
        if record_in:
            for printed in files.values():
                party = printed.recorded_in(party)
            record_in.save(party)
    for path, printed in files.items():
        report(f"Wrote {path}: {party.called}, {counted(printed.pages, 'page')}.")
        if printed.warning:
            warn(printed.warning)
