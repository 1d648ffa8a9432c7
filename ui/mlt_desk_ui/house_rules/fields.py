"""A row's pydantic model as the fields of a form, and the form's answers as figures."""

import re
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import rtoml
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from mlt_desk.rules import (
    BadInput,
    Field,
    FlagField,
    NumberField,
    Option,
    PickMany,
    PickOne,
    Row,
    Rulebook,
    Table,
    TextField,
    plain,
)
from mlt_desk.rules.references import References, declaration_of, references
from mlt_desk.text import capital

_WORDS = frozenset("a an as at by if in is it no of on or to up".split())  # noqa: SIM905
_PROSE = frozenset({"summary", "note", "text"})
_LONG, _WIDEST_NUMBER = 60, 10**9


class FigureField(NamedTuple):
    field: Field
    read: Callable[[Any], Any] = lambda value: value
    """From the field's value to the figure."""
    small: bool = True
    """Whether it can share a line with others."""


def title_of(key: str) -> str:
    """`ac_missile` as `AC missile`."""
    words = [w.upper() if len(w) <= 2 and w not in _WORDS else w for w in key.split("_")]
    return capital(" ".join(words)).removesuffix(" ID")


def written(figure: Any) -> str:
    """A figure on one line."""
    if isinstance(figure, bool):
        return "yes" if figure else "no"
    if isinstance(figure, int):
        return plain(figure)
    if isinstance(figure, list):
        between = "; or " if figure and isinstance(figure[0], list) else ", "
        return between.join(map(written, figure))
    if isinstance(figure, dict):
        rest = [f"{key}: {written(inner)}" for key, inner in figure.items() if key != "name"]
        return f"{figure.get('name', '')} ({', '.join(rest)})".strip().removesuffix(" ()")
    return "" if figure is None else " ".join(str(figure).split())


def _bare(annotation: Any) -> tuple[Any, bool]:
    """A type without its constraints, and whether it may be empty."""
    if get_origin(annotation) is Annotated:
        return _bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        kinds = [kind for kind in get_args(annotation) if kind is not NoneType]
        return _bare(kinds[0])[0] if len(kinds) == 1 else str, NoneType in get_args(annotation)
    return annotation, False


def _is_nested(kind: Any) -> bool:
    shape = get_origin(kind) or kind
    return isinstance(shape, type) and issubclass(shape, BaseModel | dict | tuple | list)


def _options(kind: Any) -> list[Option]:
    return [Option(str(word), title_of(str(word)) or "None") for word in get_args(kind)]


def entry_for(key: str, info: FieldInfo, figure: Any) -> FigureField:
    """`figure` is None in a new row, where the model has no default."""
    kind, optional = _bare(info.annotation)
    named: dict[str, Any] = {"key": key, "label": info.title or title_of(key)}
    if kind is bool and not optional:
        return FigureField(FlagField(**named, value=bool(figure)))
    if kind is int and not optional and abs(figure or 0) <= _WIDEST_NUMBER:
        low, high = _bound(info, "ge", -_WIDEST_NUMBER), _bound(info, "le", _WIDEST_NUMBER)
        value = max(low, min(0, high)) if figure is None else figure
        return FigureField(
            NumberField(**named, value=value, low=low, high=min(high, _WIDEST_NUMBER))
        )
    if get_origin(kind) is Literal:
        options = [Option("", "None"), *_options(kind)] if optional else _options(kind)
        choices = {str(word): word for word in get_args(kind)}
        picked = options[0].id if figure is None else str(figure)
        return FigureField(PickOne(**named, options=options, value=picked), choices.get)
    if get_origin(kind) in (tuple, list):
        inner = {_bare(each)[0] for each in get_args(kind) if each is not Ellipsis}
        if len(inner) == 1 and not _is_nested(*inner):
            return _list_entry(named, inner.pop(), figure or [])
    if _is_nested(kind):
        text = rtoml.dumps({key: figure}, none_value=None) if figure else ""
        field = TextField(**named, value=text, multiline=True, placeholder=f"{key} = …")
        nothing: Any = None if optional else [] if is_list(info) else {}
        return FigureField(
            field, lambda text: _from_toml(key, text) if text.strip() else nothing, small=False
        )
    text = "" if figure is None else str(figure)
    prose = key in _PROSE or len(text) > _LONG
    empty, hint = (None, "none") if optional else ("", "")
    field = TextField(**named, value=text, multiline=prose, placeholder=hint)
    return FigureField(field, lambda text: _typed(text, kind) or empty, small=not prose)


def choice_for(key: str, info: FieldInfo, figure: str | None, known: References) -> FigureField:
    """One row of another table."""
    names = dict(known.choices) | ({figure: known.name(figure)} if figure else {})
    options = [Option(*each) for each in sorted(names.items(), key=lambda each: each[1])]
    optional = _bare(info.annotation)[1]
    if optional or not info.is_required() or not options:
        options.insert(0, Option("", "None"))
    title, empty = info.title or title_of(key), None if optional else ""
    field = PickOne(key=key, label=title, options=options, value=figure or options[0].id)
    return FigureField(field, lambda picked: picked or empty)


def text_for(key: str, info: FieldInfo, figure: str | None, known: References) -> FigureField:
    """One entry that a list of choices cannot hold, such as `Craft: smith`."""
    title, empty = info.title or title_of(key), None if _bare(info.annotation)[1] else ""
    field = TextField(key=key, label=title, value=known.name(figure) if figure else "")
    field.suggestions = sorted(known.choices.values())
    return FigureField(field, lambda text: known.entry(text) if text.strip() else empty)


def is_list(info: FieldInfo) -> bool:
    return get_origin(_bare(info.annotation)[0]) in (tuple, list)


def references_by_field(rules: Rulebook, table: Table[Row]) -> dict[str, References]:
    """For each field that declares what it names, the entries on offer."""
    declared = {key: declaration_of(info) for key, info in table.spec.shown_fields.items()}
    return {key: references(rules, each) for key, each in declared.items() if each}


def shown(figure: Any, known: References | None) -> str:
    """A figure on one line, with rows by their names."""
    if known and figure:
        figure = list(map(known.name, figure)) if isinstance(figure, list) else known.name(figure)
    return written(figure)


def _typed(text: str, kind: Any) -> str:
    return text.strip() if kind is str else text.strip().replace("−", "-")


def _bound(info: FieldInfo, name: str, otherwise: int) -> int:
    return next((getattr(each, name) for each in info.metadata if hasattr(each, name)), otherwise)


def _list_entry(named: dict[str, Any], inner: Any, figures: list[Any]) -> FigureField:
    if get_origin(inner) is Literal:
        choices = {str(word): word for word in get_args(inner)}
        ticks = PickMany(**named, options=_options(inner), value=tuple(map(str, figures)))

        def in_order(picked: tuple[str, ...]) -> list[Any]:
            """Boxes show no order, so those already ticked keep theirs."""
            kept = [figure for figure in figures if str(figure) in picked]
            return kept + [choices[word] for word in picked if choices[word] not in kept]

        return FigureField(ticks, in_order, small=False)
    words = [str(figure) for figure in figures]
    # An entry with a comma in it needs a line of its own.
    separator = "\n" if any("," in word for word in words) else ", "
    hint = "One a line" if separator == "\n" else "With commas between"
    text = separator.join(words)
    field = TextField(**named, value=text, multiline=len(text) > _LONG or separator == "\n")
    field.placeholder = hint
    between = r"[\s,;]" if inner is int else r"\n" if separator == "\n" else r"[,\n]"

    def read(text: str) -> list[str]:
        return [_typed(word, inner) for word in re.split(between, text) if word.strip()]

    return FigureField(field, read, small=False)


def _from_toml(key: str, text: str) -> Any:
    try:
        return rtoml.loads(text)[key]
    except (ValueError, KeyError):
        raise BadInput(f"{title_of(key)}: write it in TOML, as {key} = …") from None
