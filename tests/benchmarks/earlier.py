"""Whole processes of the command line, against those of an earlier commit."""

import os
import shutil
from functools import partial
from pathlib import Path

from mlt_desk.rules import Game
from mlt_desk.storage import PartyFile
from tests.benchmarks.measuring import PROGRAM, command, judged, milliseconds, table

CHECKOUT = Path(__file__).parents[2]
PCS_FOR_400 = 70


def environment_of(bench):
    """One in which the program runs the commit's source, on today's libraries."""
    archive, source = bench.folder / "earlier.zip", bench.folder / "earlier"
    command("git", "archive", "-o", archive, bench.against, cwd=CHECKOUT)
    shutil.unpack_archive(archive, source)
    roots = (source, source / "ui", source / "resources")
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, roots))}


def commands(bench, pcs, first_id):
    game = ("--ruleset", bench.ruleset, "--force", "-o", "out.mltparty")
    file, suffixes = "party.mltparty", ("pdf", "csv", "xlsx")
    return {
        "generate": ("generate", "--pcs", pcs, "--seed", bench.seed, *game),
        "show --json": ("show", file, "--json"),
        "check": ("check", file),
        **{
            f"export .{s}": ("export", file, "--force", "-o", f"out.{s}") for s in (*suffixes, "md")
        },
        **{f"import .{s}": ("import", f"out.{s}", *game) for s in suffixes},
        "do damage": ("do", file, "damage", "amount=0", "--who", first_id),
        "do wait": ("do", file, "wait", "days=1"),
    }


def measure(bench, environment, pcs, rounds):
    """Both work on one party, each in its own format. They take turns, and the best counts."""
    old, new = bench.folder / f"old-{pcs}", bench.folder / f"new-{pcs}"
    old.mkdir()
    new.mkdir()
    programs = [
        partial(command, PROGRAM, cwd=old, env=environment),
        partial(command, PROGRAM, cwd=new),
    ]
    party = ("--ruleset", bench.ruleset, "--pcs", pcs, "--seed", bench.seed)
    programs[0]("generate", *party, "-o", "party.mltparty")
    programs[1]("export", old / "party.mltparty", "-o", "party.mltparty")
    members = Game(PartyFile(new / "party.mltparty").read()).members
    taken = {}
    for name, words in commands(bench, pcs, members[0].id).items():
        turns = [[milliseconds(partial(each, *words)) for each in programs] for _ in range(rounds)]
        taken[name] = [min(times) for times in zip(*turns, strict=True)]
    return len(members), taken


def run(bench):
    environment = environment_of(bench)
    few, small = measure(bench, environment, 1, 4)
    many, large = measure(bench, environment, PCS_FOR_400, 2)

    def cells(before, now, most=1):
        return before, now, judged(now / before, at_most=most)

    rows = [
        [name, *cells(*small[name]), *cells(*large[name], 0.5 if name == "export .pdf" else 1)]
        for name in small
    ]
    headings = [each for n in (few, many) for each in (f"{n} members: then", "now", "")]
    table(f"The command line, against {bench.against}", ["ms", *headings], rows)
