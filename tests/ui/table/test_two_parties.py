"""Two parties that differ only in the GM's secrets look the same while players are looking."""

from random import Random
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from mlt_desk.errors import DeskError
from mlt_desk.party import Combatant, Fight, Foe
from mlt_desk.procedures import available
from mlt_desk.rules import (
    Dice,
    Draft,
    Employment,
    Game,
    TableCopy,
    generate_party,
    perform,
    prepare,
)
from mlt_desk.rules.registry import ruleset_ids
from mlt_desk_ui.campaign.status import status_text
from mlt_desk_ui.procedures import dialog as procedure_dialog
from mlt_desk_ui.shell.window import MainWindow
from mlt_desk_ui.table.entries import entries
from mlt_desk_ui.widgets import painting
from tests.driving import click, dialog, type_into
from tests.secrets import with_any_secrets
from tests.ui.reading import every_page, menu_entries, words_in

WORDS = ("cursed", "a spy", "owes Gale", "lying", "heir", "afraid of mules", "bribed")


def open_party(ruleset_id, seed):
    """A leader and a follower in a fight, with any candidates that the game has."""
    draft = Draft(Game(generate_party(ruleset_id, pcs=1, seed=seed)), Dice(seed))
    leader = draft.members[0]
    follower = draft.ruleset.new_member(draft, "henchman", leader.id)
    draft.ruleset.complete(draft, follower.id)
    for member in (leader, follower):
        draft.holdings.acquire(member.id, draft.ruleset.shop.custom_item("Ring"))
    draft.holdings.receive(leader.id, 100_000 if draft.ruleset.currency.coins else 0)
    ogre = draft.add("hireling", name="Ogre", band="Raiders", foe=Foe())
    draft.change_party(fight=Fight(order=[Combatant(member=m.id) for m in (leader, ogre)]))
    party = draft.finish()
    if market := available(Game(party)).get("market"):
        given = {"market": "Class IV", "seeking": "level_0"}
        party = perform(Game(party), market, [leader.id], given, Dice(seed)).party
    return party, [leader.id, follower.id]


def add_secrets(document, random, ogres_hp):
    """Each undo step has a label that gives a secret away, and one has been undone."""

    def word():
        return f"{random.choice(WORDS)} {random.randrange(1000)}"

    def in_play(draft):
        for member in draft.party.members:
            choices = draft.ruleset.member_choices.of(member)
            numbers = (key for key in choices.secret_fields if type(getattr(choices, key)) is int)
            draft.choose(member.id, **{key: random.randint(0, 3) for key in sorted(numbers)})
        draft.change(draft.named("Ogre").id, foe=Foe(figures={"hp": ogres_hp, "ac": ogres_hp // 5}))
        draft.add("hireling", name=word(), band=word(), foe=Foe())

    document.commit(word(), with_any_secrets(document.party, random))
    document.apply(word(), in_play)
    document.apply(word(), lambda draft: draft.change_party(gm_notes=word()))
    document.undo_stack.undo()


@pytest.fixture(params=list(enumerate(ruleset_ids())), ids=str)
def twins(request, qtbot, monkeypatch):
    """Two windows, and the ids of the leader and the follower who are in both."""
    seed, ruleset_id = request.param
    party, member_ids = open_party(ruleset_id, seed)
    monkeypatch.setattr(procedure_dialog, "secrets", SimpleNamespace(randbits=lambda bits: seed))
    windows = [MainWindow(), MainWindow()]
    for number, window in enumerate(windows):
        qtbot.addWidget(window, before_close_func=lambda w: w.document.undo_stack.setClean())
        monkeypatch.setattr(window.workspace, "_add_preview", lambda: None)
        window.resize(1280, 720)
        window.files.adopt(party)
        window.statusBar().hide()  # It changes by the clock.
        window.show()
        add_secrets(window.document, Random(f"{seed} {number}"), (5, 40)[number])
        window.desk.notify(window.document.party.gm_notes)
        click(window.workspace.bar.looking)
    assert windows[0].document.party != windows[1].document.party
    return windows, member_ids


def seen(window):
    """With the words that widgets paint for themselves, and those that follow a moment late."""
    for timer in window.workspace.findChildren(QTimer):
        if timer.isActive() and timer.isSingleShot():
            timer.stop()
            timer.timeout.emit()
    painted = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(painting, "text", lambda painter, area, words, *_: painted.append(words))
        window.grab()
    return [*words_in(window), *painted, status_text(window.document.game)]


def clipboard_of(window, member_ids):
    window.document.select(member_ids)
    window.menus.actions["Copy members"].trigger()
    copied = QGuiApplication.clipboard().mimeData()
    found = {kind: bytes(copied.data(kind).data()) for kind in copied.formats()}
    QGuiApplication.clipboard().clear()
    return found


def menus_of(window):
    menus = (each for each in window.menuBar().children() if isinstance(each, QMenu))
    return [entry for menu in menus for entry in menu_entries(menu)]


def test_every_page_and_menu_and_the_clipboard_are_the_same(twins):
    (ours, theirs), member_ids = twins
    pages = zip(every_page(ours, member_ids), every_page(theirs, member_ids), strict=True)
    for page, other in pages:
        assert page == other
        assert seen(ours) == seen(theirs), page
    assert menus_of(ours) == menus_of(theirs)
    assert clipboard_of(ours, member_ids) == clipboard_of(theirs, member_ids) != {}


def dialog_words(window, procedure, member_id):
    """As it opens, and as it previews the table's dice or a blow."""
    window.desk.ask(procedure, [member_id])
    asked = dialog(window)
    words = words_in(asked)
    if asked.dice.isVisible():
        type_into(asked.dice.faces, "3 3")
    for editor in asked.form.editors():
        if editor.field.key == "amount":
            editor.give("20")
    words += words_in(asked)
    asked.reject()
    return words


def test_every_procedures_dialog_is_the_same(twins):
    windows, member_ids = twins
    for procedure in windows[0].desk.procedures().values():
        for who in reversed(member_ids):
            offered = [window.desk.can_run(procedure, [who]) for window in windows]
            assert offered[0] == offered[1], procedure.id
            if offered[0]:
                ours, theirs = (dialog_words(window, procedure, who) for window in windows)
                assert ours == theirs, procedure.id
                break


def secret_rolls(game, member_id):
    procedures = available(game)
    on_the_page = [entry.roll for entry in entries(game, member_id) if entry.roll]
    for action in (*on_the_page, *(each.action() for each in procedures.values())):
        procedure = procedures[action.procedure]
        who = [] if procedure.who == "party" else [member_id]
        try:
            call, _, faults = prepare(game, procedure, who, action.inputs)
        except DeskError:
            continue
        if call.secret and not faults:
            yield action


def test_a_secret_roll_shows_the_same_however_it_falls(twins):
    windows, (_, follower) = twins
    game, compared = windows[0].document.gm_game, 0
    for window in windows:
        window.workspace.show_place("table")
    for action in secret_rolls(game, follower):
        views, copies = [], []
        for number, window in enumerate(windows):
            window.desk.act(action._replace(ask=True), follower)
            asked = dialog(window)
            asked._seed = number
            click(asked.go)
            views.append(seen(window))
            copies.append(TableCopy()(window.document.party))
            assert window.workspace.bar.undo.text() == "Undo"
            asked.reject()
            window.document.undo_stack.undo()
            assert window.document.redo_text == ""
        # A follower who deserts is seen to, which is no secret.
        if copies[0] == copies[1]:
            compared += 1
            assert views[0] == views[1], action.label
    assert compared or not Employment.of(game).loyalty_stat
