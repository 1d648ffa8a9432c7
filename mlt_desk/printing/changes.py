"""Whether a member's pages would differ from those last printed."""

from hashlib import sha256

from mlt_desk.party import Member
from mlt_desk.rules.page import Page
from mlt_desk.rules.stats import Action, Stat


def digest(member: Member, page: Page, leader: Member | None) -> str:
    """Of what the pages say, whatever the layout, the paper or the date."""
    words = [member.called, member.player, member.portrait, leader.called if leader else ""]
    words += [
        member.background,
        str(member.arrears),
    ]
    _collect((page.subtitle, page.bands, page.brief), words)
    return sha256("\0".join(words).encode(errors="replace")).hexdigest()[:16]


def _collect(parts: tuple[object, ...], words: list[str]) -> None:
    for part in parts:
        if isinstance(part, str):
            words.append(part)
        elif isinstance(part, Stat):
            words.append(part.text)
        elif not isinstance(part, tuple):
            words.append(str(part))
        elif not isinstance(part, Action):
            _collect(part, words)
