"""Installing a game into the user's plugins folder, which needs neither pip nor the network."""

import os
import shutil
import sys
import tomllib
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import EntryPoint
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from mlt_desk.errors import BadInput
from mlt_desk.folders import app_folder
from mlt_desk.rules import registry
from mlt_desk.storage.disk import naming, read_file, reason
from mlt_desk.text import did_you_mean, fold, listed

MOST_PLUGIN_BYTES = 100_000_000
MOST_PLUGIN_FILES = 10_000
_PROJECT = "pyproject.toml"
_NOT_A_PLUGIN = f"A plugin is a wheel (.whl), a folder with a {_PROJECT}, or a zip of that folder."


class Plugin(NamedTuple):
    name: str
    version: str
    ruleset_ids: tuple[str, ...]
    folder: Path

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}".strip()


class Installed(NamedTuple):
    plugin: Plugin
    games: tuple[str, ...]
    """Their names."""
    needs_restart: bool
    """Whether this process goes on running an earlier version."""


def installed_plugins() -> list[Plugin]:
    return [plugin for folder in registry.plugin_folders() if (plugin := _plugin_in(folder))]


def install_plugin(source: Path) -> Installed:
    """Copy a plugin in, in place of any earlier version. Its code is run, to see that it loads.

    One that does not load is refused, and nothing changes.
    """
    with _spare_folder() as spare, naming(source):
        staged = _stage(source, spare)
        if not (plugin := _plugin_in(staged)):
            raise BadInput(f"It has no entry point in the group “{registry.GROUP}”.")
        if not fold(plugin.name):
            raise BadInput("Its package has no name.")
        home = app_folder("plugins") / fold(plugin.name)
        points = list(registry.rulesets_in(staged))
        _check_clashes(points, home)
        running = _modules_from(home)
        with _on_trial(staged, in_place_of=home):
            games = tuple(_tried(point, staged) for point in points)
        _move(staged, home, spare / "earlier")
    if not running:
        registry.forget_rulesets()
    return Installed(plugin._replace(folder=home), games, needs_restart=bool(running))


def remove_plugin(name: str) -> Plugin:
    """Remove the plugin with this name, or with a game of this id. No party is touched."""
    plugins = {key: each for each in installed_plugins() for key in (each.name, *each.ruleset_ids)}
    plugin = next((each for key, each in plugins.items() if fold(key) == fold(name)), None)
    if plugin is None:
        if name in registry.packaged_rulesets():
            raise BadInput(f"“{name}” came with MLT Desk or from pip, so it is not removed here.")
        raise BadInput(f"No plugin is called “{name}”.{did_you_mean(name, plugins)}")
    with _spare_folder() as spare:
        plugin.folder.rename(spare / "removed")
    registry.forget_rulesets()
    return plugin


@contextmanager
def _spare_folder() -> Iterator[Path]:
    """Beside the plugins, so that one moves in or out in a single step."""
    root = app_folder("plugins")
    try:
        root.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=root, ignore_cleanup_errors=True) as spare:
            yield Path(spare)
    except OSError as error:
        raise BadInput(f"“{error.filename or root}” cannot be used: {reason(error)}.") from None


def _move(staged: Path, home: Path, earlier: Path) -> None:
    if home.exists():
        home.rename(earlier)
    try:
        staged.rename(home)
    except OSError:
        if earlier.exists():
            earlier.rename(home)
        raise


def _plugin_in(folder: Path) -> Plugin | None:
    points = list(registry.rulesets_in(folder))
    if not points or not (package := points[0].dist):
        return None
    facts = package.metadata.json
    name, version = str(facts.get("name", "")), str(facts.get("version", ""))
    return Plugin(name, version, tuple(each.name for each in points), folder)


# Unpacking


def _stage(source: Path, spare: Path) -> Path:
    """A folder laid out as an installed wheel is: modules, and a .dist-info beside them."""
    if not source.exists():
        raise BadInput("It does not exist.")
    if source.name == _PROJECT:
        source = source.parent
    elif not source.is_dir():
        source = _unzipped(source, spare / "unzipped")
        if any(source.glob("*.dist-info")):
            return source
        source = next((path.parent for path in source.glob(f"*/{_PROJECT}")), source)
    return _copied(source, spare / "copied")


def _unzipped(source: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(source) as archive:
            _check_size(each.file_size for each in archive.infolist())
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise BadInput(f"It is damaged, or is not a plugin. {_NOT_A_PLUGIN}") from None
    return folder


def _copied(source: Path, folder: Path) -> Path:
    name, version, points = _project(source / _PROJECT)
    root = source / "src" if (source / "src").is_dir() else source
    _check_size(path.stat().st_size for path in _source_files(root))
    for path in list(_source_files(root)):
        copy = folder / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    info = folder / f"{fold(name)}-0.dist-info"
    info.mkdir(parents=True)
    lines = (f"[{registry.GROUP}]", *(f"{key} = {target}" for key, target in points.items()))
    (info / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")
    (info / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n", encoding="utf-8")
    return folder


def _project(path: Path) -> tuple[str, str, dict[str, str]]:
    """A source folder's name, version and rulesets."""
    if not path.is_file():
        raise BadInput(f"It has no {_PROJECT}. {_NOT_A_PLUGIN}")
    try:
        project = tomllib.loads(read_file(path).decode("utf-8-sig"))["project"]
        points = dict(project["entry-points"][registry.GROUP])
        return project["name"].strip(), project.get("version", ""), points
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise BadInput(f"Its {_PROJECT} is not TOML ({error}).") from None
    except (KeyError, TypeError, ValueError, AttributeError):
        table = f'[project.entry-points."{registry.GROUP}"]'
        raise BadInput(f"Its {_PROJECT} needs a name under [project], and {table}.") from None


def _source_files(folder: Path) -> Iterator[Path]:
    """Without what tools leave in a project: hidden folders, environments and caches."""
    for path in folder.iterdir():
        if path.name.startswith(".") or path.name.endswith(("__pycache__", "-info")):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not (path / "pyvenv.cfg").exists():
            yield from _source_files(path)


def _check_size(sizes: Iterable[int]) -> None:
    total = 0
    for count, size in enumerate(sizes, 1):
        total += size
        if total > MOST_PLUGIN_BYTES or count > MOST_PLUGIN_FILES:
            limit = f"{MOST_PLUGIN_BYTES // 10**6} MB and {MOST_PLUGIN_FILES:,} files"
            raise BadInput(f"A plugin may have at most {limit}.")


# Trying it


def _check_clashes(points: list[EntryPoint], home: Path) -> None:
    others = [plugin for plugin in installed_plugins() if plugin.folder != home]
    taken = {*registry.packaged_rulesets(), *(key for each in others for key in each.ruleset_ids)}
    if clashes := [f"“{point.name}”" for point in points if point.name in taken]:
        raise BadInput(f"Another package already provides the ruleset {listed(clashes)}.")


def _tried(point: EntryPoint, staged: Path) -> str:
    """The game's name. A fault names the plugin's files as its author knows them."""
    try:
        module = point.module.partition(".")[0]
        found = find_spec(module)
    except (AttributeError, ValueError):
        raise BadInput(
            f"“{point.value}” should be a module and a class, as in grit:Grit."
        ) from None
    if found and found.origin and not Path(found.origin).is_relative_to(staged):
        raise BadInput(f"Its module needs another name: “{module}” is already in use.")
    try:
        return registry.load_ruleset(point).name
    except BadInput as fault:
        raise BadInput(str(fault).replace(f"{staged}{os.sep}", "")) from None


@contextmanager
def _on_trial(staged: Path, in_place_of: Path) -> Iterator[None]:
    """Import from `staged` for a moment, and then leave no trace of it."""
    registry.find_plugins()  # It may build on another.
    earlier = {name: sys.modules.pop(name) for name in _modules_from(in_place_of)}
    path = sys.path.copy()
    sys.path[:] = [*(each for each in path if Path(each) != in_place_of), str(staged)]
    try:
        yield
    finally:
        for name in _modules_from(staged):
            del sys.modules[name]
        sys.path[:] = path
        sys.modules.update(earlier)


def _modules_from(folder: Path) -> list[str]:
    def places(module: object) -> list[str]:
        spec = getattr(module, "__dict__", {}).get("__spec__")
        return [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []

    return [
        name
        for name, module in list(sys.modules.items())
        if any(place.startswith(f"{folder}{os.sep}") for place in places(module))
    ]
