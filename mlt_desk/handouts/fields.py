"""Changes to a member's fields: their words, and whether a rule gives them."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from mlt_desk.handouts.facts import Fact, differing, form_facts, sheet_facts, words_of
from mlt_desk.party import Member
from mlt_desk.party.party import LINKS
from mlt_desk.party.paths import value_at, with_values
from mlt_desk.rules import Game, plain, signed
from mlt_desk.text import abridged, capital, listed

NO_RULE = "No rule gives this."
_LABELS = {
    "damage": "Hit points",
    "count": "Number",
    "aboard": "Rides",
    "arrears": "Wages owed",
    "share": "Share of treasure",
    "at_base": "Left at base",
}
_LONGEST_SHOWN = 60
_EARNED = ("level", "xp")


class FieldWording(NamedTuple):
    what: str
    handed_out: str
    here: str
    theirs: str
    unruled: str


class FieldJudge:
    """For the members of one game. It remembers forms, which are slow to build."""

    def __init__(self, game: Game, name_of: Callable[[str], str]) -> None:
        self._game, self._name_of = game, name_of
        self._forms: dict[str, dict[str, Fact]] = {}

    def describe(
        self, here: Member, base: Member, values: Mapping[str, Any], *, paid: bool
    ) -> FieldWording:
        """`paid` says that money was spent with it."""
        game, own = self._game, {k: v for k, v in values.items() if k not in LINKS}
        if (standing := own.pop("standing", None)) and standing != "active":
            return FieldWording(capital(standing), "", "", standing, "")
        new = with_values(here, own)
        olds = {path: value_at(base, path) for path in own}
        same = all(value_at(here, path) == old for path, old in olds.items())
        was = here if same else with_values(here, olds)
        chosen = [path for path in values if path.startswith("choices")]
        rows = []
        unruled = _unruled_field(here, values, paid=paid)
        if chosen:
            if here.id not in self._forms:
                self._forms[here.id] = form_facts(game, here)
            before, after = self._forms[here.id], form_facts(game, new)
            unruled = unruled or self._unruled_choice(here, new, before, after)
            keys = [key for key in differing(before, after) if key not in values]
            first = form_facts(game, was) if keys and not same else before
            if not keys and "damage" not in values:
                first, before, after = (sheet_facts(game, each) for each in (was, here, new))
                keys = differing(before, after)
            if len(keys) == 1 == len({*values} - {*chosen}) + 1 and (
                picks := _only_added(before, after, keys[0])
            ):
                level = game.own_sheet(here).number("level")
                at = f" at level {level}" if level > 1 else ""
                return FieldWording(f"Chose {picks}{at}", "", "", picks, unruled)
            for key in keys:
                texts = (", ".join(words_of(each, key)) for each in (first, before, after))
                rows.append(((before | after)[key].label, *texts))
        for path in values:
            if path not in chosen or not (rows or {*values} - {*chosen}):
                texts = (
                    self._shown(member, path, value)
                    for member, value in (
                        (base, value_at(base, path)),
                        (here, value_at(here, path)),
                        (new, values[path]),
                    )
                )
                rows.append((self._label(new, path), *texts))
        labels, *columns = zip(*rows, strict=True)
        handed_out, now, theirs = (_short("; ".join(filter(None, each))) for each in columns)
        return FieldWording(listed(abridged(labels, 4)), handed_out, now, theirs, unruled)

    def _label(self, member: Member, path: str) -> str:
        kind, _, key = path.partition("/")
        if kind == "overrides":
            stat = self._game.own_sheet(member).stats.get(key)
            return f"Override of {stat.label if stat else key}"
        if kind == "conditions":
            return key
        return _LABELS.get(path) or capital(path.rpartition("/")[2].replace("_", " "))

    def _shown(self, member: Member, path: str, value: Any) -> str:
        ruleset = self._game.ruleset
        if path == "damage":
            stats = self._game.own_sheet(member).stats
            return f"{plain(stats['hp_now'].value)} of {plain(stats['hp'].value)}"
        if isinstance(value, bool) or path.startswith("conditions/"):
            return "yes" if value else "no"
        if value in (None, ""):
            return ""
        if path in LINKS:
            return self._name_of(value)
        if path.startswith("overrides/"):
            return signed(value.amount)
        if path == "arrears":
            return ruleset.currency.format(value)
        if path == "role":
            return ruleset.roles.get(value, (value,))[0]
        if isinstance(value, tuple):
            return ", ".join(str(getattr(each, "name", each)) for each in value)
        return {"portrait": "a picture", "share": f"{value}%"}.get(path, str(value))

    def _unruled_choice(
        self, here: Member, new: Member, before: dict[str, Fact], after: dict[str, Fact]
    ) -> str:
        old_sheet, new_sheet = self._game.own_sheet(here), self._game.own_sheet(new)
        old, now = sheet_facts(self._game, here), sheet_facts(self._game, new)
        if _rose(old, now, "level") or _rose(before, after, "level"):
            return NO_RULE
        if not old_sheet.kind:  # Still to be made.
            return ""
        spends = _rose(now, old, "xp") or _rose(after, before, "xp")
        settles = bool(set(old_sheet.todo) - set(new_sheet.todo))
        scores = [key for key, fact in before.items() if fact.kind == "score"]
        if any(_rose(before, after, key) or _rose(old, now, key) for key in (*scores, *_EARNED)):
            return NO_RULE
        if new_sheet.alive and not old_sheet.alive:
            return NO_RULE
        if broken := [each.text for each in new_sheet.problems if each not in old_sheet.problems]:
            return " ".join(broken[:2]) if differing(before, after) else ""
        if spends:
            return ""
        numbers = ("hp", *(key.removeprefix("score ") for key in scores))
        if not settles and any(_rose(old, now, key) for key in numbers):
            return NO_RULE
        tells = bool({*differing(old, now)} - {"status"})
        for key in differing(before, after):
            kind = (before | after)[key].kind
            dropped = Counter(words_of(before, key)) - Counter(words_of(after, key))
            if dropped and (kind == "slots" or (tells and kind != "number")):
                return "No rule lets this be chosen again."
            if tells and not settles and kind in ("number", "pick"):
                return NO_RULE
        return ""


def _unruled_field(here: Member, values: Mapping[str, Any], *, paid: bool) -> str:
    if any(path.startswith("overrides/") for path in values):
        return "An override is the GM’s to make."
    more = values.get("count", 0) > here.count or values.get("arrears", here.arrears) < here.arrears
    return NO_RULE if "role" in values or (more and not paid) else ""


def _rose(old: dict[str, Fact], new: dict[str, Fact], key: str) -> bool:
    was, now = (each[key].number if key in each else None for each in (old, new))
    return was is not None and now is not None and now > was


def _only_added(before: dict[str, Fact], after: dict[str, Fact], key: str) -> str:
    was, now = Counter(words_of(before, key)), Counter(words_of(after, key))
    filled = key in after and after[key].kind == "slots" and not was - now
    return listed((now - was).elements()) if filled else ""


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_SHOWN else text[: _LONGEST_SHOWN - 1].rstrip() + "…"
