"""The step for starting wealth and the first kit."""

from mlt_desk.rules import Draft, MoneyField, Note, Section, equipment_text
from mlt_desk.rulesets.acks.forms.step import StepForm
from mlt_desk.rulesets.acks.making import procedures
from mlt_desk.rulesets.acks.making.magic_trades import may_trade, trade_for_magic
from mlt_desk.rulesets.acks.making.wealth import starting_wealth


class WealthForm(StepForm):
    def sections(self) -> list[Section]:
        currency, member, template = self.setting.currency, self.member, self.character.template
        dice, each = starting_wealth(self.setting, member)
        rolled = "d" in dice
        due = f"{dice} × {currency.format(each)}" if rolled else currency.format(each)
        actions = []
        if not self.choices.has_wealth:
            actions = [
                procedures.take_wealth.action("Roll" if rolled else f"Take {due}", ask=False)
            ]
            if rolled:
                actions.append(procedures.take_wealth.action("Type my dice"))
            if template:
                actions.append(
                    procedures.take_template.action(f"Take the {template.name} template", ask=False)
                )

        if self.choices.has_wealth and may_trade(self.game, member):
            actions.append(trade_for_magic.action("Trade for magic…"))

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
            Section("Kit", [kit], [procedures.buy_kit.action("Buy for me", ask=False)], hint),
            self.figures(
                "With this kit",
                "from_kit",
                ac="Armour class",
                load="Stone",
                speed="Speed",
                money="Money",
            ),
        ]
