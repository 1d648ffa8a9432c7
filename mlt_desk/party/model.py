"""The base of everything that a party stores."""

import re
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, ClassVar, Protocol, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializeAsAny,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
    field_validator,
)

from mlt_desk.errors import BadInput
from mlt_desk.party.limits import MOST_MONEY

_FRACTION = re.compile(r"-?\d{1,18}(/0*[1-9]\d{0,17})?")


def _exact(value: object) -> Fraction:
    if isinstance(value, Fraction):
        return value
    if isinstance(value, int | str) and _FRACTION.fullmatch(str(value)):
        return Fraction(value)
    raise ValueError("should be a whole number or a fraction such as 1/6")


_AS_WRITTEN = {"type": ["integer", "string"], "pattern": f"^{_FRACTION.pattern}$"}
Exact = Annotated[Fraction, BeforeValidator(_exact), WithJsonSchema(_AS_WRITTEN)]
Money = Annotated[int, Field(ge=0, le=MOST_MONEY)]


def first_fault(error: ValidationError) -> str:
    """`key: reason` for the first thing that pydantic found wrong."""
    fault = error.errors(include_url=False)[0]
    reason = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    where = ".".join(str(step) for step in fault["loc"])
    return f"{where}: {reason}" if where else reason


class Model(BaseModel):
    """An immutable record. Keys that it does not know are kept, and written back."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    def evolve(self, **changes: Any) -> Self:
        """A validated copy with some fields changed. Records inside it are shared."""
        if unknown := changes.keys() - self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no field {', '.join(unknown)}")
        try:
            return self.model_validate({**(self.model_extra or {}), **self.__dict__, **changes})
        except ValidationError as error:
            raise BadInput(f"That cannot be stored ({first_fault(error)}).") from None


class HasChoices(Protocol):
    @property
    def choices(self) -> "Choices": ...


class Choices(Model):
    """What a ruleset stores on a party, a member or an item. Every field needs a default."""

    secret_fields: ClassVar[frozenset[str]] = frozenset()
    """Fields that the players' copy resets to their defaults."""

    @classmethod
    @cache
    def blank(cls) -> Self:
        """With nothing chosen. Most items have that, and share this one."""
        return cls()

    @classmethod
    def of(cls, owner: HasChoices) -> Self:
        """The owner's choices as this model."""
        choices = owner.choices
        return choices if isinstance(choices, cls) else cls.model_validate(choices.model_dump())


NO_CHOICES = Choices.model_construct()


class Chooser(Model):
    """A record with a ruleset's choices.

    To read them as the ruleset's own model, validate with a context that maps the record's
    class to that model. Without one they are kept as they are.
    """

    choices: SerializeAsAny[Choices] = Field(default_factory=lambda: NO_CHOICES)

    @field_validator("choices", mode="before")
    @classmethod
    def _as_the_rulesets_model(cls, value: object, info: ValidationInfo) -> object:
        model = (info.context or {}).get(cls)
        if not model or not isinstance(value, dict):
            return value
        return model.model_validate(value) if value else model.blank()
