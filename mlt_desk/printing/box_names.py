"""The names of a PDF's boxes, by which what is typed in them comes back."""

from typing import NamedTuple, Self
from urllib.parse import quote, unquote


class BoxAddress(NamedTuple):
    member_id: str
    figure: str
    """Empty for a box that stands for no declared figure."""

    def field_name(self, number: int) -> str:
        """A full stop would make the field another's child."""
        return " ".join((*(quote(part).replace(".", "%2E") for part in self), str(number)))

    @classmethod
    def of(cls, field_name: str) -> Self | None:
        parts = field_name.split(" ")
        return cls(unquote(parts[0]), unquote(parts[1])) if len(parts) == 3 else None


class BoxLabel(str):
    """A box's tooltip. It takes the place of a block's `figure`."""

    address: BoxAddress
