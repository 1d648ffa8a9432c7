"""Errors whose text is a plain sentence for the GM."""


class DeskError(Exception):
    """Something could not be done. Nothing was changed."""


class BadInput(DeskError):
    """An argument, a typed value or a file cannot be used."""

    def __init__(self, sentence: str, *, example: str = "") -> None:
        super().__init__(sentence)
        self.example = example
        """What to type on the command line: `amount=10`. The window has no use for it."""

    @property
    def with_example(self) -> str:
        sentence = str(self)
        return f"{sentence.removesuffix('.')}, as in {self.example}." if self.example else sentence


class Refusal(DeskError):
    """The request is well formed, but the rules or the party's state do not allow it."""


class CannotAct(Refusal):
    """The dead or unconscious were asked to do something. The GM may insist."""
