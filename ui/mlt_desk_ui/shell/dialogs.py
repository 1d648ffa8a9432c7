"""The dialogs that any panel can ask the desk for.

Each is imported when first opened: at the top, they would add about 15 ms to every launch.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from mlt_desk.rules import Procedure, RuleRef, Stat
from mlt_desk_ui.desk import Desk
from mlt_desk_ui.files.controller import Files


def answer_requests(desk: Desk) -> None:
    desk.dialog_wanted.connect(partial(_show_procedure, desk))
    desk.override_wanted.connect(partial(_show_override, desk))
    desk.bands_to_print.connect(partial(show_printing, desk))
    desk.rule_wanted.connect(partial(_show_rules, desk))


def _show_procedure(
    desk: Desk, procedure: Procedure, who: Sequence[str], inputs: Mapping[str, object], title: str
) -> None:
    from mlt_desk_ui.procedures.dialog import ProcedureDialog

    ProcedureDialog(desk, procedure, who, inputs, title).open()


def _show_override(desk: Desk, member_id: str, stat: Stat) -> None:
    from mlt_desk_ui.forms.override_dialog import open_override

    open_override(desk, member_id, stat)


def _show_rules(desk: Desk, reference: RuleRef | None) -> None:
    from mlt_desk_ui.house_rules import open_rules

    open_rules(desk, reference)


def show_printing(desk: Desk, foes: Sequence[str] = ()) -> None:
    from mlt_desk_ui.printing.dialog import PrintDialog

    dialog = PrintDialog(desk)
    if foes:
        dialog.form.show_bands(foes)
    dialog.open()


def show_hand_out(desk: Desk, files: Files) -> None:
    from mlt_desk_ui.handouts.hand_out import HandOutDialog

    HandOutDialog(desk, files).open()


def show_after_the_game(desk: Desk) -> None:
    from mlt_desk_ui.handouts.after_the_game import AfterTheGameDialog

    if desk.document.gm_game.members:
        AfterTheGameDialog(desk).open()
    else:
        desk.refuse("There is no one in the party yet, and so no sheet to enter.")


def show_report(desk: Desk) -> None:
    from mlt_desk_ui.campaign.report import ReportDialog

    ReportDialog(desk).open()


def show_plugins(desk: Desk) -> None:
    from mlt_desk_ui.shell.plugins import PluginsDialog

    dialog = PluginsDialog(desk)
    dialog.games_changed.connect(desk.games_changed)
    dialog.open()


def show_manual(desk: Desk) -> None:
    from mlt_desk_ui.shell.manual import Manual

    Manual(desk.window).show()
