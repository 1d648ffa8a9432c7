"""The step for starting wealth and the first kit."""

from mlt_desk.rules import Action, Draft, MoneyField, Note, Section, equipment_text
from mlt_desk.rulesets.acks.character.forms.step import StepForm, at_once
from mlt_desk.rulesets.acks.character.making.wealth import starting_wealth


class WealthForm(StepForm):
    def sections(self) -> list[Section]:
        currency, member, template = self.ruleset.currency, self.member, self.character.template
        dice, each = starting_wealth(self.ruleset, member)
        rolled = "d" in dice
        due = f"{dice} × {currency.format(each)}" if rolled else currency.format(each)
        actions = []
        if not self.choices.has_wealth:
            actions = [at_once("Roll" if rolled else f"Take {due}", "take-wealth")]
            actions += [Action("Type my dice", "take-wealth")] * rolled
            if template:
                actions.append(at_once(f"Take the {template.name} template", "take-template"))

        def keep(draft: Draft, amount: int) -> None:
            draft.change(self.id, safe=amount)
            draft.choose(self.id, has_wealth=True)

        money = MoneyField(
            key="safe", label="In safe keeping", currency=currency, value=member.safe, apply=keep
        )
        kit = Note(key="kit", value=equipment_text(self.game, member) or "Nothing yet.")
        hint = "Shop item by item on the Equipment tab."
        return [
            Section("Wealth", [money], actions, f"Starting wealth is {due}."),
            Section("Kit", [kit], [at_once("Buy for me", "buy-kit")], hint),
            self.figures(
                "With this kit",
                "from_kit",
                ac="Armour class",
                load="Stone",
                speed="Speed",
                money="Money",
            ),
        ]
