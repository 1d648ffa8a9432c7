"""The ways to start a party: empty, generated, or a sample."""

from mlt_desk.rules import new_party, sample_party
from mlt_desk.rules.registry import DEFAULT_RULESET
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.controller import Files


def _current(desk: Desk) -> str:
    playing = desk.document.is_open and not desk.document.game.ruleset.absent
    return desk.document.party.ruleset if playing else DEFAULT_RULESET


def start_new(desk: Desk, files: Files, ruleset_id: str = "") -> None:
    party = new_party(ruleset_id or _current(desk))
    files.when_free(lambda: files.adopt(party))


def start_sample(desk: Desk, files: Files, ruleset_id: str) -> None:
    files.when_free(lambda: files.adopt(sample_party(ruleset_id)))


def ask_to_generate(desk: Desk, files: Files, ruleset_id: str = "") -> None:
    from mlt_desk_ui.shell.generate_dialog import generate_dialog  # 8 ms of the launch.

    generate_dialog(desk, files, ruleset_id or _current(desk)).open()
