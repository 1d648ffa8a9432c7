"""Whole processes of the command line, and the export against dungeonsheets."""

from functools import partial

from mlt_desk.rules import Game, generate_party
from mlt_desk.storage import party_to_bytes
from tests.benchmarks.measuring import PROGRAM, command, judged, table, typical

PEER_CHARACTER = """
dungeonsheets_version = "0.19.0"
name = "Soldier {number}"
classes, levels, subclasses = ["Fighter"], [3], [None]
background, race, alignment, hp_max = "Soldier", "Human", "Neutral", 28
strength, dexterity, constitution, intelligence, wisdom, charisma = 16, 13, 14, 10, 9, 12
weapons, armor, shield = ("spear", "dagger"), "chain shirt", "shield"
"""


def run(bench):
    out = bench.folder / "out"
    columns = {}
    for size in bench.sizes:
        file, pcs = bench.file(size), len(Game(bench.party(size)).heads())
        first, name = bench.party(size).members[0].id, bench.party(size).members[0].name
        game = ("--ruleset", bench.ruleset, "--force", "-o", f"{out}.mltparty")
        commands = {
            "generate": ("generate", "--pcs", pcs, *game),
            "show --json": ("show", file, "--json"),
            "check": ("check", file),
            **{
                f"export .{s}": ("export", file, "-o", f"{out}.{s}")
                for s in ("pdf", "md", "csv", "xlsx")
            },
            **{
                f"import .{s}": ("import", f"{out}.{s}", *game)
                for s in ("pdf", "csv", "xlsx", "md")
            },
            "do damage": ("do", file, "damage", "amount=0", "--who", first),
            "do wait": ("do", file, "wait", "days=1"),
            "do fight": ("do", f"{out}.mltparty", "fight", "opponents=Giant 99999 hp", "--dry-run"),
            "do add-foes": ("do", f"{out}.mltparty", "add-foes", "foes=Giant 99999 hp"),
            "do attack": ("do", f"{out}.mltparty", "attack", "target=Giant", "--who", name),
            "report": ("report", file, "--all", "--force", "-o", f"{out}-report.md"),
        }
        for label, words in commands.items():
            taken = typical(partial(command, PROGRAM, *words), 3 if size < 400 else 1)
            columns.setdefault(label, []).append(taken)
    headings = ["ms", *(f"{size:,} members" for size in bench.sizes)]
    table("The command line", headings, [[name, *taken] for name, taken in columns.items()])
    if bench.peer:
        rows = [against_peer(bench, 1, 3), against_peer(bench, 10, 15)]
        table("Export", ["Characters", "ours, ms", "makesheets, ms", "times as fast"], rows)


def against_peer(bench, number, target):
    folder = bench.folder / f"peer-{number}"
    folder.mkdir()
    party = generate_party(bench.ruleset, pcs=number, seed=bench.seed)
    alone = [member.evolve(aboard=None) for member in party.members if member.role == "pc"]
    (folder / "ours.mltparty").write_bytes(party_to_bytes(party.evolve(members=alone)))
    sources = [folder / f"soldier{place}.py" for place in range(number)]
    for place, source in enumerate(sources):
        source.write_text(PEER_CHARACTER.format(number=place))
    ours = typical(
        partial(command, PROGRAM, "export", "ours.mltparty", "-o", "ours.pdf", cwd=folder), 9
    )
    theirs = typical(partial(command, bench.peer, *sources, cwd=folder), 3)
    assert all(any(folder.glob(f"{s.stem}*.pdf")) for s in sources), "makesheets made no PDF"
    return [number, ours, theirs, judged(theirs / ours, at_least=target)]
