"""People outside the company: preparing them, moving them, and hiring them."""

from mlt_desk.procedures.fight.ending import PRISONERS
from mlt_desk.procedures.fight.foes import (
    add_entries,
    ask_band,
    ask_foes,
    figures_text,
    headcount_text,
    unused_name,
)
from mlt_desk.procedures.fight.order import bring_into_fight, foes_band
from mlt_desk.procedures.inputs import able_to_lead
from mlt_desk.rules import (
    BadInput,
    Button,
    Call,
    Combat,
    Draft,
    Employment,
    FlagField,
    Game,
    Member,
    NumberField,
    Option,
    PickOne,
    TextField,
    fight_sides,
    leave_party,
    listed,
    member_names,
    member_options,
    move_to_band,
    overridden,
    procedure,
)
from mlt_desk.rules.service import report_limits


def _in_a_band(game: Game, member: Member) -> bool:
    return bool(member.band)


class NewFoes(Call):
    def ask_inputs(self, game: Game) -> None:
        self.entries = ask_foes(game, self, "foes")
        self.band = ask_band(game, self, "Leave it empty for those in the fight, or a new one.")
        at_once = not self.band or self.band in fight_sides(game)
        self.join = game.fight is not None and self.ask(
            FlagField(key="join", label="They join the fight", value=at_once)
        )
        self.secret = not self.join


@procedure(
    "add-foes",
    title="Add foes",
    summary="From the bestiary or with figures of your own, for now or for later.",
    topic="hidden",
    who="party",
)
def add_foes(draft: Draft, call: NewFoes) -> None:
    if not call.entries:
        raise BadInput("Name the foes.", example=f'foes="{Combat.of(draft).example}"')
    band = call.band or foes_band(draft, call.entries)
    added = add_entries(draft, call.entries, band)
    for member in added:
        draft.log(f"Added to {band}: {figures_text(draft, member)}.", secret=True)
    if call.join:
        bring_into_fight(draft, added)


class NewNpc(Call):
    secret = True

    def ask_inputs(self, game: Game) -> None:
        hint, classes = "Leave it empty to have one chosen.", Combat.of(game).npc_classes()
        self.name = self.ask(TextField(key="name", label="Name", help=hint)).strip()
        self.kind = self.ask(TextField(key="class", label="Class", help=hint, suggestions=classes))
        self.level = self.ask_optional(NumberField(key="level", label="Level", high=99))
        self.retinue = self.ask(FlagField(key="retinue", label="With a retinue"))
        self.band = ask_band(game, self, "Leave it empty for a band of their own.")


@procedure(
    "add-npc",
    title="Add an NPC",
    summary="Someone outside the company, generated as a {pc} is.",
    topic="hidden",
    who="party",
)
def add_npc(draft: Draft, call: NewNpc) -> None:
    ruleset = draft.ruleset
    with draft.quietly():
        npc = ruleset.new_member(draft, "pc")
        draft.change(npc.id, band=call.band or unused_name("NPCs", draft.bands), name=call.name)
        Combat.of(ruleset).start_npc(draft, npc.id, call.kind.strip(), call.level)
        ruleset.complete(draft, npc.id)
        if call.retinue:
            ruleset.recruit(draft, npc.id)
    band = call.band or unused_name(f"{draft.member(npc.id).called}’s band", draft.bands)
    move_to_band(draft, draft.added, band)
    followers = list(draft.retinue(npc.id))
    train = f", with {member_names(followers)}" if followers else ""
    draft.log(f"Added to {band}: {figures_text(draft, draft.member(npc.id))}{train}.")
    if call.level is not None and "level" not in draft.sheet(npc.id).stats:
        draft.log(f"{ruleset.name} has no levels, so that was left out.")


class BandMove(Call):
    secret = True

    def ask_inputs(self, game: Game) -> None:
        self.band = ask_band(game, self, "One that is there, or a new one.")
        leads = any(game.followers(member.id) for member in self.who)
        self.retinue = leads and self.ask(
            FlagField(key="retinue", label="Their followers go too", value=bool(self.member.band))
        )


@procedure(
    "move-to-band",
    title="Move to a band",
    summary="Put foes in another band, or make a foe of one who has left the company.",
    topic="hidden",
    who="some",
    applies=lambda game, member: member.standing != "dead",
    buttons=(Button("departed", "Make a foe", order=30),),
    for_foes=True,
)
def change_band(draft: Draft, call: BandMove) -> None:
    band = call.band or unused_name(f"{call.member.called}’s band", draft.bands)
    moving = [member.id for member in call.who]
    if call.retinue:
        moving += [each.id for member in call.who for each in draft.retinue(member.id)]
    elif ours := [member for member in call.who if member.in_company]:
        leave_party(draft, ours, "dismissed")
    move_to_band(draft, moving, band)
    draft.log(f"Now with {band}: {member_names(call.who)}.")


@procedure(
    "take-prisoner",
    title="Take prisoner",
    summary=f"Move them to the band called {PRISONERS}.",
    topic="hidden",
    who="some",
    applies=lambda game, m: m.band not in ("", PRISONERS) and game.is_alive(m),
    meant_for="foes",
    for_foes=True,
)
def take_prisoner(draft: Draft, call: Call) -> None:
    move_to_band(draft, [member.id for member in call.who], PRISONERS)
    draft.log(f"Taken prisoner: {listed(map(headcount_text, call.who))}.")


class FoeHiring(Call):
    def ask_inputs(self, game: Game) -> None:
        leaders = able_to_lead(game, game.members) if len(game.ruleset.roles) > 1 else []
        options = member_options(game, leaders)
        pcs = [member.id for member in leaders if member.role == "pc"]
        field = PickOne(key="leader", label="Leader", options=options)
        field.value = pcs[0] if len(pcs) == 1 else ""
        self.leader_id = (self.ask(field) or None) if options else None


@procedure(
    "hire-foe",
    title="Take into the company",
    summary="Foes, prisoners or NPCs become followers, with any followers of their own.",
    topic="hidden",
    who="some",
    applies=lambda game, member: _in_a_band(game, member) and game.is_alive(member),
    meant_for="those in other bands",
    for_foes=True,
)
def hire_foe(draft: Draft, call: FoeHiring) -> None:
    hired = []
    for member_id in [member.id for member in call.who]:
        member = draft.member(member_id)
        if member.foe:
            hired.append(_from_stat_block(draft, member, call.leader_id))
        elif member.band:
            hired.append(_with_retinue(draft, member, call.leader_id))
    for member in hired:
        Employment.of(draft).after_joining(draft, member.id)
    service = f", following {draft.member(call.leader_id).called}" if call.leader_id else ""
    draft.log(f"Now in the company{service}: {member_names(hired)}.", secret=False)
    report_limits(draft, hired)


def _from_stat_block(draft: Draft, foe: Member, leader_id: str | None) -> Member:
    hp = draft.own_sheet(foe).number("hp")
    with draft.quietly("Joins the company"):
        hired = Combat.of(draft).take_into_service(draft, foe, leader_id)
        draft.delete(foe.id)
        kept = ("name", "count", "damage", "other_wounds", "notes", "gm_notes", "portrait", "safe")
        hired = draft.change(hired.id, **{key: getattr(foe, key) for key in (*kept, "purse")})
        draft.holdings.acquire_all(hired.id, foe.items)
        hired = draft.member(hired.id)
        if hp:
            hired = draft.put(overridden(hired, draft.own_sheet(hired).stats["hp"], hp, "As met"))
    return hired


def _with_retinue(draft: Draft, npc: Member, leader_id: str | None) -> Member:
    followers = [each for each in draft.retinue(npc.id) if not each.foe]
    move_to_band(draft, [npc.id, *(each.id for each in followers)], "")
    if leader_id and npc.role == "pc" and "henchman" in draft.ruleset.roles:
        draft.change(npc.id, role="henchman")
    return draft.set_leader(npc.id, None if draft.member(npc.id).role == "pc" else leader_id)


class KnownBand(Call):
    secret = True

    def ask_inputs(self, game: Game) -> None:
        options = [Option(name, name) for name in game.bands]
        self.band = self.ask(PickOne(key="band", label="Band", options=options))


class BandRenaming(KnownBand):
    def ask_inputs(self, game: Game) -> None:
        super().ask_inputs(game)
        self.name = " ".join(self.ask(TextField(key="name", label="New name")).split())


@procedure(
    "rename-band",
    title="Rename a band",
    summary="With the name of another, the two become one.",
    topic="hidden",
    who="party",
    timely=lambda game: game.bands,
)
def rename_band(draft: Draft, call: BandRenaming) -> None:
    if not call.name:
        raise BadInput("Give the band a name.", example="name=Raiders")
    move_to_band(draft, [member.id for member in draft.bands[call.band]], call.name)
    draft.log(f"{call.band} is now called {call.name}.")


@procedure(
    "remove-band",
    title="Remove a band",
    summary="Strike all of it from the file.",
    topic="hidden",
    who="party",
    timely=lambda game: game.bands,
)
def remove_band(draft: Draft, call: KnownBand) -> None:
    for member in draft.bands[call.band]:
        draft.delete(member.id)
    draft.log(f"{call.band} is removed.")
