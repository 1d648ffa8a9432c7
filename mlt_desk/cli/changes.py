"""Listing the changes that a file brings."""

from collections.abc import Iterator

from mlt_desk.handouts import Change
from mlt_desk.handouts.reviewing import Merged, Review
from mlt_desk.text import counted, dotted, lowered


def change_lines(review: Review, merged: Merged) -> Iterator[str]:
    """Under each member, `[x]` marks what is taken."""
    taken, member_id = {change.key for change in merged.taken}, None
    yield f"{review.title}. {review.subtitle}".strip()
    for change in review.changes:
        if change.member_id != member_id:
            member_id = change.member_id
            yield dotted(*review.headings[member_id])
        figures = _figures(review, change, taken=change.key in taken)
        yield f"  [{'x' if change.key in taken else ' '}] {change.what}{figures}"
        if reason := merged.refused.get(change.key, change.reason):
            yield f"      {reason}"
    yield from review.remarks
    if merged.taken and merged.money:
        yield merged.money


def _figures(review: Review, change: Change, *, taken: bool) -> str:
    cells = zip(review.columns, (change.handed_out, change.here, change.theirs), strict=True)
    words = [f"{lowered(heading)} {text}" for heading, text in cells if text]
    if taken and change.here and change.becomes not in ("", change.theirs):
        words.append(f"becomes {change.becomes}")
    return f": {'; '.join(words)}" if words else ""


def summary(review: Review, merged: Merged, *, take_all: bool) -> str:
    left = len(review.changes) - len(merged.taken)
    hint = "" if take_all or not review.everything - review.ticked else " See --take-all."
    rest = f" {counted(left, 'change is', 'changes are')} not taken.{hint}" if left else ""
    new = counted(len(merged.added), "new member")
    return f"{counted(len(merged.taken), 'change')}, with {new}.{rest}"
