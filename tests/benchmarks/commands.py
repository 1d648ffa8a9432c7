"""The commands that `earlier` leaves out, and the export against dungeonsheets."""

from functools import partial

from mlt_desk.rules import Game, Travel, generate_party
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
    out, columns = bench.folder / "out", {}
    for size in (bench.sizes[0], bench.sizes[-1]):
        file, name = bench.file(size), bench.party(size).members[0].name
        copy = f"{out}.mltparty"
        afield = ["where=field"] if Travel.of(Game(bench.party(size))).overland else []
        commands = {
            "export .md": ("export", file, "--force", "-o", f"{out}.md"),
            "import .md": (
                "import",
                f"{out}.md",
                "--ruleset",
                bench.ruleset,
                "--force",
                "-o",
                copy,
            ),
            "export --who": ("export", file, "--who", name, "--force", "-o", f"{out}-1.mltparty"),
            "do wait, 90 days without food": ("do", file, "wait", "days=90", *afield, "--dry-run"),
            "do fight": ("do", file, "fight", "opponents=Giant 99999 hp"),
            "do attack": ("do", file, "attack", "target=Giant", "--who", name),
            "report": ("report", file, "--all", "--force", "-o", f"{out}-report.md"),
        }
        for label, words in commands.items():
            times = 1 if size >= 400 or label == "do fight" else 3
            columns.setdefault(label, []).append(typical(partial(command, PROGRAM, *words), times))
    headings = ["ms", *(f"{size:,} members" for size in (bench.sizes[0], bench.sizes[-1]))]
    table("Other commands", headings, [[name, *taken] for name, taken in columns.items()])
    if bench.peer:
        rows = [against_peer(bench, 1, 4.5), against_peer(bench, 10, 30)]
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
