"""Making the choices that are still open, as a good player would."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from mlt_desk.rules import Draft, Member, Refusal, Role
from mlt_desk.rulesets.acks import names
from mlt_desk.rulesets.acks.character.making.proficiencies import fill_powers, fill_slots
from mlt_desk.rulesets.acks.character.scores import qualifying_scores, shortfalls
from mlt_desk.rulesets.acks.character.tables import (
    ALIGNMENTS,
    BUILDS,
    CLASSES,
    LANGUAGES,
    NORMAL_MAN,
    RACES,
    WEALTH,
    Build,
    CharacterClass,
    Template,
    Wealth,
    id_and_number,
)
from mlt_desk.rulesets.acks.choices import (
    ABILITIES,
    HIGHEST_SCORE,
    UNASSIGNED,
    AbilityKey,
    MemberChoices,
    Move,
)
from mlt_desk.rulesets.acks.parts import RulesetPart

if TYPE_CHECKING:
    pass

TABLE_SIZE = 6
"""A large party is made in groups of this many PCs, each group varied within itself."""
YEAR = 365
_MOST_TRIES = 200
_OUT_OF_PLACE = 8
"""How many points of talent it costs a class or a build not to suit the kind of party."""
_REPEATED = 4
"""How many it costs for each companion who already has it."""
_NO_BUILD = Build.model_construct(id="", name="")


class Builder(RulesetPart):
    # Whole characters

    def blank(self, draft: Draft, role: Role, leader: str | None, level: int | None) -> Member:
        tier, xp = self.ruleset.tier, 0
        if level is None and role == "pc":
            level, xp = tier.level, tier.experience
        elif level is None:
            above = MemberChoices.of(draft.member(leader)).level if leader else tier.level
            level = max(0, min(tier.henchman_level, above - 1))
        choices = MemberChoices(level=level, xp=xp, class_id="" if level else NORMAL_MAN)
        return draft.add(role, leader, choices)

    def make(
        self,
        draft: Draft,
        role: Role = "henchman",
        leader: str | None = None,
        level: int | None = None,
        class_id: str | None = None,
        *,
        cash: bool = True,
    ) -> str:
        """Add a finished character. Without `cash`, one who brings a kit and no money."""
        member_id = self.blank(draft, role, leader, level).id
        if class_id and level != 0:
            self.ruleset.advancement.set_class(draft, member_id, class_id)
        self.complete(draft, member_id, draft.followers(leader) if leader else ())
        if not cash:
            draft.change(member_id, safe=0, purse={})
        return member_id

    def generate(self, draft: Draft, pcs: int) -> None:
        order = []
        for done in range(0, pcs, TABLE_SIZE):
            size = min(TABLE_SIZE, pcs - done)
            table = [self.blank(draft, "pc", None, None).id for _ in range(size)]
            self.sit_down(draft, table)
            for pc in table:
                self.complete(draft, pc, [draft.member(other) for other in table])
                self.ruleset.recruit(draft, pc)
                order += [pc, *(follower.id for follower in draft.retinue(pc))]
        draft.reorder(order)

    def sit_down(self, draft: Draft, table: Sequence[str]) -> None:
        """What the players do together before each makes a character."""

    def complete(self, draft: Draft, member_id: str, peers: Sequence[Member] | None = None) -> None:
        """`peers` are those whose classes it is better not to repeat."""
        build = self.choose_scores_and_class(draft, member_id, peers)
        self.roll_hit_dice(draft, member_id)
        self.choose_age(draft, member_id)
        self.choose_proficiencies(draft, member_id, build)
        self.choose_identity(draft, member_id)
        self.ruleset.spells.fill(draft, member_id)
        self.equip(draft, member_id)

    def peers(self, draft: Draft, member: Member) -> list[Member]:
        if member.leader:
            return draft.followers(member.leader)
        return [other for other in draft.members if other.role == "pc"]

    # Abilities and class

    def roll_scores(self, draft: Draft, member_id: str) -> None:
        """Roll afresh, and take the best set."""
        pc = draft.member(member_id).role == "pc"
        arrays = [
            tuple(draft.dice.roll("3d6", name).total for name in ABILITIES.values())
            for _ in range(self.ruleset.tier.score_sets if pc else 1)
        ]
        draft.choose(member_id, arrays=arrays, rerolls=0)
        self.take_array(draft, member_id, max(arrays, key=self.worth))

    def take_array(self, draft: Draft, member_id: str, array: tuple[int, ...]) -> None:
        scores = UNASSIGNED if self.ruleset.figures.assigns_freely else array
        draft.choose(member_id, pool=array, scores=scores, move=Move(), trade={})

    def worth(self, array: Sequence[int]) -> tuple[int, int]:
        return sum(map(self.ruleset.figures.modifier, array)), sum(array)

    def roll_again(self, draft: Draft, member_id: str, ability: AbilityKey) -> int:
        """An advanced character's second roll for one ability, kept if it is better."""
        choices = MemberChoices.of(draft.member(member_id))
        rolled = draft.dice.roll("3d6", ABILITIES[ability]).total
        scores = [
            max(rolled, score or 0) if key == ability else score
            for key, score in zip(ABILITIES, choices.scores, strict=True)
        ]
        pool = None if None in scores else scores
        draft.choose(member_id, scores=scores, pool=pool, rerolls=choices.rerolls + 1)
        return rolled

    def choose_scores_and_class(
        self, draft: Draft, member_id: str, peers: Sequence[Member] | None = None
    ) -> Build:
        member = draft.member(member_id)
        before = MemberChoices.of(member)
        if None not in before.scores and before.class_id:
            return self.build_for(draft, before)
        peers = self.peers(draft, member) if peers is None else peers
        fresh = before.pool is None and before.scores == UNASSIGNED
        if fresh:
            self.roll_scores(draft, member_id)
        elif before.pool is None and None in before.scores:
            self._roll_the_rest(draft, member_id, before)
        if before.scores == UNASSIGNED:
            self.compare_arrays(draft, member_id, peers)
        # Scores that rule out the class, or every class, are thrown back if the app rolled them.
        for _ in range(_MOST_TRIES):
            row, legal = self._best_class(draft, MemberChoices.of(draft.member(member_id)), peers)
            if legal or not fresh:
                break
            self.roll_scores(draft, member_id)
        if row and not before.class_id:
            self.ruleset.advancement.set_class(draft, member_id, row.id)
        build = self.build_for(draft, MemberChoices.of(draft.member(member_id)), peers)
        if None in before.scores:
            self.arrange(draft, member_id, build)
        return build

    def compare_arrays(self, draft: Draft, member_id: str, peers: Sequence[Member]) -> None:
        """Where players may take one another's rolls, do so."""

    def _roll_the_rest(self, draft: Draft, member_id: str, typed: MemberChoices) -> None:
        scores = [
            score or draft.dice.roll("3d6", name).total
            for score, name in zip(typed.scores, ABILITIES.values(), strict=True)
        ]
        draft.choose(member_id, pool=scores)

    def _best_class(
        self, draft: Draft, choices: MemberChoices, peers: Sequence[Member]
    ) -> tuple[CharacterClass | None, bool]:
        """The class to take, and whether the scores allow it."""
        classes = self.rules[CLASSES]
        if choices.class_id:
            rows = [classes[choices.class_id]] if choices.class_id in classes else []
        else:
            rows = [row for row in classes.rows if row.max_level > 0]
        taken = Counter(MemberChoices.of(peer).class_id for peer in peers)
        least, settled = self.ruleset.figures.figure("prime_requisite"), None not in choices.scores
        ranked = []
        for row in rows:
            scores = qualifying_scores(choices, self._placed(choices, priorities(row, _NO_BUILD)))
            talent = min((scores[key] for key in row.prime_requisites), default=0) * settled
            liking = (
                draft.dice.random.uniform(0, 3) - _REPEATED * taken[row.id] - (row.race != "human")
            )
            liking -= _OUT_OF_PLACE * (not self.ruleset.party_kind.favours(row.id))
            high_enough = bool(choices.xp) or row.max_level >= choices.level
            ranked.append((not shortfalls(row, scores, least), high_enough, talent + liking, row))
        if not ranked:
            return None, True
        legal, _, _, best = max(ranked, key=lambda entry: entry[:3])
        return best, legal

    def build_for(
        self, draft: Draft, choices: MemberChoices, peers: Sequence[Member] = ()
    ) -> Build:
        """The build nearest to what has been chosen so far, and unlike those of the peers."""
        chosen = _proficiencies(choices)
        others = [_proficiencies(MemberChoices.of(peer)) for peer in peers[-2 * TABLE_SIZE :]]
        scores = dict(zip(ABILITIES, choices.scores, strict=True))

        def nearness(build: Build) -> tuple[bool, int, float]:
            talent = sum(scores[key] or 0 for key in build.abilities[:1])
            if (favoured := self.ruleset.party_kind.builds) and build.id not in favoured:
                talent -= _OUT_OF_PLACE
            talent -= _REPEATED * sum(held.issuperset(build.proficiencies[:2]) for held in others)
            return (
                build.speciality in choices.powers.values(),
                len(chosen.intersection(build.proficiencies)),
                talent + draft.dice.random.uniform(0, 4),
            )

        builds = [build for build in self.rules[BUILDS].rows if choices.class_id in build.classes]
        return max(builds, key=nearness, default=_NO_BUILD)

    def arrange(self, draft: Draft, member_id: str, build: Build) -> None:
        """Put the scores that are still in the tray where they do most good."""
        choices = MemberChoices.of(draft.member(member_id))
        row = self.ruleset.class_row(choices)
        order = priorities(row, build)
        draft.choose(member_id, scores=self._placed(choices, order))
        if not choices.move.points and not choices.trade:
            self.adjust_scores(draft, member_id, row, order)

    def _placed(self, choices: MemberChoices, order: Sequence[AbilityKey]) -> list[int | None]:
        if None not in choices.scores:
            return list(choices.scores)
        if choices.pool and not self.ruleset.figures.assigns_freely:
            return list(choices.pool)
        scores = dict(zip(ABILITIES, choices.scores, strict=True))
        used = Counter(filter(None, choices.scores))
        spare = sorted((Counter(choices.pool or ()) - used).elements())
        for key in order:
            if scores[key] is None and spare:
                scores[key] = spare.pop()
        return list(scores.values())

    def adjust_scores(
        self, draft: Draft, member_id: str, row: CharacterClass, order: Sequence[AbilityKey]
    ) -> None:
        """Use any second rolls, then trade idle points for a better prime requisite."""
        figures, member = self.ruleset.figures, draft.member(member_id)
        choices = MemberChoices.of(member)
        for _ in range(choices.rerolls, self.ruleset.tier.rerolls if member.role == "pc" else 0):
            scores = qualifying_scores(choices)
            self.roll_again(draft, member_id, min(order[:3], key=scores.__getitem__))
            choices = MemberChoices.of(draft.member(member_id))
        scores = qualifying_scores(choices)
        cost, least = max(1, figures.figure("trade_cost")), figures.figure("prime_requisite")
        idle = [
            key
            for key in reversed(order)
            if key not in row.prime_requisites
            for left in range(scores[key] - cost, least - 1, -cost)
            if figures.modifier(left) == figures.modifier(scores[key])
        ]
        trade: Counter[AbilityKey] = Counter()
        for prime in sorted(row.prime_requisites, key=scores.__getitem__):
            now = figures.modifier(scores[prime])
            for points in range(1, min(len(idle), HIGHEST_SCORE - scores[prime]) + 1):
                if figures.modifier(scores[prime] + points) > now:
                    trade[prime] = points
                    trade.subtract(idle[:points] * cost)
                    idle = idle[points:]
                    break
        if trade:
            draft.choose(member_id, trade=dict(trade))

    def roll_hit_dice(self, draft: Draft, member_id: str) -> None:
        member = draft.member(member_id)
        choices = MemberChoices.of(member)
        row, faces = self.ruleset.class_row(choices), list(choices.hit_dice)
        advanced = member.role == "pc" and self.ruleset.tier.experience > 0
        while len(faces) < self.ruleset.figures.dice_to_roll(choices.level):
            if not faces and choices.level and (advanced or self.ruleset.options.full_first_die):
                faces.append(row.hit_die)
            else:
                label = f"{member.name}’s hit die" if member.name else "Hit die"
                faces.append(draft.dice.die(row.hit_die, f"{label} {len(faces) + 1}"))
        if len(faces) > len(choices.hit_dice):
            draft.choose(member_id, hit_dice=faces)

    def choose_proficiencies(self, draft: Draft, member_id: str, build: Build) -> None:
        fill_powers(self.ruleset, draft, member_id, build)
        fill_slots(self.ruleset, draft, member_id, build)

    # Wealth and kit

    def wealth_row(self, level: int) -> Wealth:
        return max(self.rules[WEALTH].rows, key=lambda row: (row.level <= level, row.level))

    def starting_wealth(self, member: Member) -> tuple[str, int]:
        """The dice, and the money for each point that they show."""
        coin = self.ruleset.currency.main.worth
        if member.role == "pc" and self.ruleset.tier.wealth:
            return "1", self.ruleset.tier.wealth * coin
        row = self.wealth_row(MemberChoices.of(member).level)
        return row.dice, row.amount * coin

    def take_wealth(self, draft: Draft, member_id: str) -> int:
        dice, each = self.starting_wealth(draft.member(member_id))
        amount = draft.dice.roll(dice, "Starting wealth").total * each
        draft.holdings.receive(member_id, amount)
        draft.choose(member_id, has_wealth=True)
        return amount

    def equip(self, draft: Draft, member_id: str) -> None:
        member = draft.member(member_id)
        new = not MemberChoices.of(member).has_wealth
        if new:
            self.take_wealth(draft, member_id)
        if new or not member.items:
            self.ruleset.gear.outfit(draft, member_id)

    def take_template(self, draft: Draft, member_id: str, template: Template) -> None:
        choices = MemberChoices.of(draft.member(member_id))
        if choices.has_wealth:
            raise Refusal("A template takes the place of starting wealth, which is already taken.")
        known = dict.fromkeys((*choices.spells.known, *template.spells))
        draft.choose(
            member_id,
            class_proficiencies=template.proficiencies[:1],
            general_proficiencies=template.proficiencies[1:],
            spells=choices.spells.evolve(known=tuple(known)),
            has_wealth=True,
        )
        for ware, quantity in map(id_and_number, template.items):
            if ware in self.ruleset.wares:
                for _ in range(quantity):
                    draft.holdings.acquire(member_id, self.ruleset.new_item(ware))
        draft.holdings.receive(member_id, template.coins_cp)

    # Name and age

    def choose_age(self, draft: Draft, member_id: str) -> None:
        choices = MemberChoices.of(draft.member(member_id))
        if choices.age is None:
            age = max(1, self.roll_age(draft, choices))
            draft.choose(member_id, age=age, days_since_birthday=draft.dice.random.randrange(YEAR))

    def roll_age(self, draft: Draft, choices: MemberChoices) -> int:
        row = self.ruleset.class_row(choices)
        return max(
            self.rules[RACES][row.race].adult, draft.dice.roll(row.starting_age, "Age").total
        )

    def choose_identity(self, draft: Draft, member_id: str) -> None:
        """People, name, languages and alignment."""
        member, random = draft.member(member_id), draft.dice.random
        choices = MemberChoices.of(member)
        if not member.name:
            self.choose_name(draft, member_id)
        self.choose_languages(draft, member_id)
        if not choices.alignment and (alignments := list(self.rules[ALIGNMENTS])):
            # The last alignment is the enemy's, and is left to players who ask for it.
            draft.choose(member_id, alignment=random.choice(alignments[:-1] or alignments))

    def choose_name(self, draft: Draft, member_id: str) -> None:
        choices = MemberChoices.of(draft.member(member_id))
        row = self.ruleset.class_row(choices)
        people = self.rules[names.PEOPLES].get(choices.people) or names.pick_people(
            draft, self.ruleset.options.juncture, row.race
        )
        sex = choices.sex or row.sex or ("female" if draft.dice.random.random() < 0.25 else "male")
        draft.choose(member_id, people=choices.people or (people.id if people else ""), sex=sex)
        draft.change(member_id, name=names.fresh_name(draft, people, sex))

    def choose_languages(self, draft: Draft, member_id: str) -> None:
        character = self.ruleset.character(draft.member(member_id))
        choices, table = character.choices, self.rules[LANGUAGES]
        spare = character.language_slots - len(choices.languages)
        if spare <= 0:
            return
        people = self.rules[names.PEOPLES].get(choices.people)
        others = sorted(
            table.rows, key=lambda row: (not row.widespread, draft.dice.random.random())
        )
        # A second dialect of a language that one speaks is a poor use of a slot.
        wanted = [row for row in others if row.widespread or " " not in row.name]
        if people and people.language in table:
            wanted.insert(0, table[people.language])
        new = dict.fromkeys(row.id for row in wanted if row.name not in character.languages)
        draft.choose(member_id, languages=(*choices.languages, *list(new)[:spare]))


def _proficiencies(choices: MemberChoices) -> set[str]:
    return {*choices.class_proficiencies, *choices.general_proficiencies}


def priorities(row: CharacterClass, build: Build) -> list[AbilityKey]:
    """The abilities, the most needed first."""
    usual: tuple[AbilityKey, ...] = ("con", "dex", "str", "cha", "wis", "int")
    order = dict.fromkeys((*build.abilities, *usual))
    return sorted(order, key=lambda key: key not in row.prime_requisites)
