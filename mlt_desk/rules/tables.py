"""Rule tables: TOML layers and a party's house rules, merged and validated on first use."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic.fields import FieldInfo

from mlt_desk.errors import BadInput
from mlt_desk.party import TablePatch
from mlt_desk.rules.stats import Number, Origin, Part, RuleRef
from mlt_desk.rules.table_files import TableFileFault, read_layer, table_files
from mlt_desk.text import did_you_mean, fold


class Record(BaseModel):
    """A row, or a value nested in one. Unknown keys are refused."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def in_words(self, rules: "Rulebook") -> str:
        """For the rules browser, where a list of its fields would be hard to read."""
        return ""


def readable_by(parse: Callable[[str], object]) -> AfterValidator:
    """For a field of text that stays as written, but is refused if `parse` raises ValueError."""

    def checked(text: str) -> str:
        parse(text)
        return text

    return AfterValidator(checked)


class RowOf:
    """Declares that a field names a row of these tables: `Annotated[str, RowOf("classes")]`.

    The house-rule editor offers those rows by name, and refuses others. Empty text names none.
    `also` are words of the field's own, such as `any`. The flags allow `castle 9` (`number`),
    `craft: smith` (`detail`) and `climbing + hiding` (`joined`).
    """

    def __init__(
        self,
        *tables: str,
        also: Iterable[str] = (),
        number: bool = False,
        detail: bool = False,
        joined: bool = False,
    ) -> None:
        self.tables, self.also = tables, tuple(also)
        self.number, self.detail, self.joined = number, detail, joined


class EffectOn:
    """Declares that a field holds an effect, such as `initiative +1`, and what it may change.

    That is one of `keys`, or a prefix and the id of a row: `save_=["saves"]` allows `save_will`.
    """

    def __init__(self, keys: Iterable[str], **prefixes: Sequence[str]) -> None:
        self.keys, self.prefixes = tuple(sorted(keys)), prefixes


class Row(Record):
    id: str
    name: str = Field(min_length=1)
    aliases: tuple[str, ...] = Field(default=(), description="Other names that it is found by")


R_co = TypeVar("R_co", bound=Row, covariant=True)
R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class TableSpec(Generic[R_co]):
    id: str
    row: type[R_co]
    fixed: bool = False
    """Whether the rules need every row, so that house rules may only change figures."""
    hidden: bool = False
    """Whether the rules browser leaves it out, as a variant may a table that it has no use for."""
    hidden_fields: tuple[str, ...] = ()
    """Likewise, fields of its rows."""
    secret: bool = False
    """Whether its house rules are kept from the players, as a bestiary's are."""

    @property
    def shown_fields(self) -> dict[str, FieldInfo]:
        fields = self.row.model_fields
        return {key: info for key, info in fields.items() if key not in self.hidden_fields}


class RowFault(BadInput):
    """A figure that cannot be used. Its text names it as a pack does."""

    def __init__(self, table_id: str, row_id: str, place: Sequence[str | int], reason: str) -> None:
        where = ".".join(map(str, (table_id, "rows", row_id, *place)))
        super().__init__(f"{where}: {reason}")
        self.row_id, self.reason = row_id, reason
        self.place = tuple(place)
        """The field, and then the entry within it."""


class Table(Mapping[str, R_co]):
    """The rows of one table by id, each field with its origin."""

    def __init__(self, spec: TableSpec[R_co], layers: Sequence[Mapping[str, Any]]) -> None:
        self.spec = spec
        self.title: str = spec.id
        self.note: str = ""
        self.fields: dict[str, dict[str, Any]] = {}
        """Each row as it is written in TOML."""
        self.removed: set[str] = set()
        """The ids of rows that an overlay or a house rule took out."""
        self._origins: dict[str, dict[str, Origin]] = {}
        for layer in layers:
            self._lay(layer)
        self._rows = {row_id: self._validate(row_id) for row_id in self.fields}
        self._parts: dict[tuple[str, str, str, Number], Part] = {}

    def _lay(self, layer: Mapping[str, Any]) -> None:
        self.title = layer.get("title", self.title)
        self.note = layer.get("note", self.note)
        for row_id in layer.get("remove", ()):
            self.removed.add(row_id)
            self.fields.pop(row_id, None)
            self._origins.pop(row_id, None)
        for row_id, written in layer.get("rows", {}).items():
            fields = dict(written)
            origin = fields.pop("origin", layer.get("origin", "default"))
            special = fields.pop("origins", {})
            if row_id in self.fields:
                self.fields[row_id].update(fields)
                self._origins[row_id].update(dict.fromkeys(fields, origin), **special)
            else:
                self.fields[row_id] = fields
                self._origins[row_id] = {"": origin, **special}

    def _validate(self, row_id: str) -> R_co:
        try:
            return self.spec.row.model_validate({**self.fields[row_id], "id": row_id})
        except ValidationError as error:
            fault = error.errors()[0]
            reason = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
            if fault["type"] == "extra_forbidden":
                hint = did_you_mean(str(fault["loc"][-1]), self.spec.row.model_fields)
                reason = f"this table has no such figure.{hint}"
            sentence = reason if reason.endswith((".", "?")) else f"{reason}."
            raise RowFault(self.spec.id, row_id, fault["loc"], sentence) from None

    def __getitem__(self, row_id: str) -> R_co:
        return self._rows[row_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __contains__(self, row_id: object) -> bool:
        return row_id in self._rows

    @cached_property
    def rows(self) -> tuple[R_co, ...]:
        return tuple(self._rows.values())

    def origin(self, row_id: str, field: str = "") -> Origin:
        """Where one field of a row comes from or, without a field, the row itself."""
        origins = self._origins[row_id]
        return origins.get(field) or origins[""]

    def part(self, row_id: str, field: str, label: str, amount: Number) -> Part:
        """A reason for a number, which leads back to the row and field that it was read from."""
        key = (row_id, field, label, amount)
        if (part := self._parts.get(key)) is None:  # Members with like reasons share them.
            origin, rule = self.origin(row_id, field), RuleRef(self.spec.id, row_id)
            part = self._parts[key] = Part(label, amount, origin, rule)
        return part

    def find(self, name: str) -> R_co | None:
        """The row with this name, alias or id, however it is spelt."""
        return self._by_name.get(fold(name))

    @cached_property
    def _by_name(self) -> dict[str, R_co]:
        return {
            **{fold(other): row for row in self.rows for other in (row.id, *row.aliases)},
            **{fold(row.name): row for row in self.rows},
        }


class Rulebook:
    """All the tables of one game, as one party plays it."""

    def __init__(
        self,
        specs: Sequence[TableSpec[Row]],
        folders: Sequence[Path],
        house_rules: Mapping[str, TablePatch],
        further_specs: Callable[[], Iterable[TableSpec[Row]]] = tuple,
    ) -> None:
        """Of two specs with one id the later stands, so an overlay can widen a row's model."""
        self._first_specs, self._further_specs = {spec.id: spec for spec in specs}, further_specs
        self.house_rules = house_rules
        self._folders = folders
        self._tables: dict[str, Table[Any]] = {}

    @cached_property
    def specs(self) -> dict[str, TableSpec[Row]]:
        """All of them, by id."""
        further = {s.id: s for s in self._further_specs() if s.id not in self._first_specs}
        for table_id in further.keys() & self._tables.keys():
            self._tables[table_id].spec = further[
                table_id
            ]  # A variant may hide some of its fields.
        return self._first_specs | further

    def __contains__(self, spec: TableSpec[Row]) -> bool:
        return spec.id in self._first_specs or spec.id in self.specs

    @cached_property
    def book(self) -> "Rulebook":
        """The same game without house rules."""
        return Rulebook(list(self.specs.values()), self._folders, {}) if self.house_rules else self

    def with_house_rules(self, house_rules: Mapping[str, TablePatch]) -> "Rulebook":
        """The same game under other house rules. The tables that they leave alone are shared."""
        rules = Rulebook(list(self.specs.values()), self._folders, house_rules)
        rules.book = self.book
        return rules

    def __getitem__(self, spec: TableSpec[R]) -> Table[R]:
        if spec.id not in self._tables:
            known = vars(self).get("specs", self._first_specs)
            self._tables[spec.id] = self._load(known.get(spec.id, spec))
        return self._tables[spec.id]

    @property
    def known_house_rules(self) -> dict[str, TablePatch]:
        """Without those for tables that this game lacks, which are kept but not understood."""
        return {key: patch for key, patch in self.house_rules.items() if key in self.specs}

    @property
    def open_house_rules(self) -> dict[str, TablePatch]:
        """Those that a handout may carry."""
        return {k: patch for k, patch in self.known_house_rules.items() if not self.specs[k].secret}

    def house_rules_for(self, known_rows: Collection[str]) -> dict[str, TablePatch]:
        """The open house rules, and of secret tables just the rows that the players know of."""
        known = {
            key: TablePatch(rows=rows)
            for key, patch in self.known_house_rules.items()
            if (rows := {row: patch.rows[row] for row in patch.rows if row in known_rows})
        }
        return known | self.open_house_rules

    def check(self) -> None:
        """Raise BadInput, naming the key and the reason, if a house rule cannot be used."""
        for table_id in self.known_house_rules:
            self[self.specs[table_id]]

    def files(self, table_id: str) -> list[Path]:
        """A table's layers, lowest first. Raises BadInput if it has none."""
        return table_files(table_id, self._folders)

    def _load(self, spec: TableSpec[Row]) -> Table[Row]:
        patch = self.house_rules.get(spec.id)
        if patch is None:
            return self._printed(spec) if self.book is self else self.book[spec]
        layers = [read_layer(path) for path in self.files(spec.id)]
        if spec.fixed and (odd := [*patch.remove, *(patch.rows.keys() - self.book[spec])]):
            raise RowFault(spec.id, odd[0], (), "this table cannot gain or lose rows.")
        rows = {key: {**row, "origin": "house", "origins": {}} for key, row in patch.rows.items()}
        return Table(spec, [*layers, {"remove": patch.remove, "rows": rows}])

    def _printed(self, spec: TableSpec[Row]) -> Table[Row]:
        layers = {path: read_layer(path) for path in self.files(spec.id)}
        _check_ids(spec, layers)
        try:
            return Table(spec, list(layers.values()))
        except RowFault as fault:
            giving = [path for path in layers if fault.row_id in layers[path].get("rows", {})]
            field = fault.place[0] if fault.place else ""
            with_field = [path for path in giving if field in layers[path]["rows"][fault.row_id]]
            raise TableFileFault((with_field or giving)[-1], str(fault)) from None


def _check_ids(spec: TableSpec[Row], layers: Mapping[Path, Mapping[str, Any]]) -> None:
    """Raise for a misspelt row to remove, or field to give an origin, which would do nothing."""
    row_ids: set[str] = set()
    fields = spec.row.model_fields
    for path, layer in layers.items():
        for row_id in map(str, layer.get("remove", ())):
            if row_id not in row_ids:
                hint = did_you_mean(row_id, row_ids)
                raise TableFileFault(path, f"remove: there is no row “{row_id}”.{hint}")
        for row_id, row in layer.get("rows", {}).items():
            row_ids.add(row_id)
            for key in row.get("origins", ()):
                if key not in fields:
                    reason = f"there is no figure “{key}”.{did_you_mean(key, fields)}"
                    raise TableFileFault(path, f"rows.{row_id}.origins: {reason}")
