"""What lasting wounds do to a member's numbers, and how they are printed."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from mlt_desk.rules import Draft, Member, Origin, Part, Problem, RuleRef, Table, has_condition
from mlt_desk.rulesets.acks.choices import ABILITIES, MemberChoices
from mlt_desk.rulesets.acks.gear.loadout import Loadout
from mlt_desk.rulesets.acks.health.raising import SIDE_EFFECTS, side_effects
from mlt_desk.rulesets.acks.health.tables import LASTING_WOUNDS, Barred, LastingWound
from mlt_desk.rulesets.acks.setting import RulesetPart
from mlt_desk.rulesets.acks.states import PlayState

BED_REST = "bed_rest"


def state_of(member: Member) -> PlayState:
    return MemberChoices.of(member).play


def change_state(draft: Draft, member_id: str, **changes: Any) -> Member:
    return draft.choose(member_id, play=state_of(draft.member(member_id)).evolve(**changes))


def on_bed_rest(member: Member) -> bool:
    return has_condition(member, BED_REST)


def rest_ends(member: Member, now: int) -> int | None:
    """When the member's bed rest is over; None if there is none to take."""
    ends = (each.until or 0 for each in member.conditions if each.kind == BED_REST)
    return max((end for end in ends if end > now), default=None)


class Wounds(RulesetPart):
    @property
    def _table(self) -> Table[LastingWound]:
        return self.rules[LASTING_WOUNDS]

    def wounds(self, member: Member) -> list[LastingWound]:
        """Each kind once: a second bad back is no worse than the first."""
        kinds = state_of(member).wounds
        if not kinds or state_of(member).dead:
            return []
        return [self._table[kind] for kind in dict.fromkeys(kinds) if kind in self._table]

    def effects(
        self, member: Member
    ) -> Iterator[tuple[str, Origin, RuleRef | None, tuple[str, ...]]]:
        for wound in self.wounds(member):
            rule = RuleRef(LASTING_WOUNDS.id, wound.id)
            yield wound.name, self._table.origin(wound.id, "effects"), rule, wound.effects
        for row, held in side_effects(self.rules, member):
            scores = (f"{key} {by:+}" for key, by in held.scores.items() if key in ABILITIES)
            origin = self.rules[SIDE_EFFECTS].origin(row.id, "effects")
            yield row.name, origin, RuleRef(SIDE_EFFECTS.id, row.id), (*row.effects, *scores)
        if on_bed_rest(member):
            yield "Bed rest", "book", None, ("speed_percent -50",)

    def score_parts(self, member: Member, ability: str, score: int) -> list[Part]:
        """What wounds take from an ability score."""
        parts = []
        for wound in self.wounds(member):
            if ability == "dex" and wound.dexterity_score is not None:
                field, lost = "dexterity_score", max(0, score - wound.dexterity_score)
            elif ability == "con" and wound.constitution_lost:
                field, lost = "constitution_lost", int(score * wound.constitution_lost)
            else:
                continue
            parts.append(self._table.part(wound.id, field, wound.name, -lost))
            score -= lost
        return parts

    def dexterity_for_ac(self, member: Member, score: int) -> tuple[int, str]:
        """The score that counts for armour class, and the worst wound that lowers it, if any."""
        scores = [(score, "")]
        for wound in self.wounds(member):
            scores.append((score - int(score * wound.ac_dexterity_lost), wound.name))
            scores.append((wound.ac_dexterity_score or score, wound.name))
        return min(scores)

    def capacity_parts(self, member: Member) -> list[Part]:
        """What wounds take from the greatest load."""
        return [
            self._table.part(wound.id, "capacity", wound.name, wound.capacity)
            for wound in self.wounds(member)
            if wound.capacity
        ]

    def barring(self, member: Member, what: Barred) -> str:
        """The name of a wound that rules something out, or nothing."""
        return next((wound.name for wound in self.wounds(member) if what in wound.bars), "")

    def problems(self, member: Member, loadout: Loadout) -> list[Problem]:
        kinds = dict.fromkeys(state_of(member).wounds)
        if not kinds:
            return []
        problems = [
            Problem("equipment", f"The lasting wound “{kind}” is not in the rules.", "wound")
            for kind in kinds
            if kind not in self._table
        ]
        in_use: list[tuple[str, Barred]] = [
            (arm.label, "two hands" if arm.row.two_handed else "weapons")
            for arm in loadout.weapons
            if arm.in_hand
        ]
        in_use += [(loadout.shield.label, "shields")] if loadout.shield else []
        for label, what in in_use:
            if wound := self.barring(member, what):
                text = f"{label} cannot be used with this wound: {wound.lower()}."
                problems.append(Problem("equipment", text, "wound"))
        return problems

    def described_wounds(self, member: Member) -> list[tuple[str, str]]:
        """The name and the effect of each kind of wound that the member has."""
        described = []
        for kind, number in Counter(state_of(member).wounds).items():
            wound = self._table.get(kind)
            name = wound.name if wound else kind
            if wound and wound.plural and number > 1:
                name = f"{wound.plural} ({number})"
            described.append((name, wound.summary if wound else ""))
        return described

    def with_wound(self, wounds: tuple[str, ...], kind: str, number: int = 1) -> tuple[str, ...]:
        """The wounds with more of one kind, where enough small ones make a worse one."""
        wounds += (kind,) * number
        for _ in self._table:
            wound = self._table[kind]
            if wound.becomes not in self._table or wounds.count(kind) < wound.becomes_at:
                break
            left = (kind,) * (wounds.count(kind) - wound.becomes_at)
            wounds = (*(other for other in wounds if other != kind), *left, wound.becomes)
            kind = wound.becomes
        return wounds
