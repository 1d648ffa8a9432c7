"""A workbook's number as its format shows it: `100%`, `2 talents`, `333`."""

import re
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal

_SECTION = re.compile(r'(?:"[^"]*"|\\.|\[[^\]]*\]|[^;])*')
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
    r"|(?P<general>(?i:general)|@)|(?P<digits>[#0?][#0?,]*(?:\.[#0?]*)?,*|\.[#0?]+)|(?P<plain>.)"
)
_UNFOLLOWED = re.compile(r"[Ee][+-][0#]|[?#0]/[?#\d]|\[[<>=]")
"""Exponents, fractions and conditions, for which the plain number stands."""
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def shown_number(value: float, number_format: str) -> str:
    general = f"{value:.15g}"
    if number_format == "General" or _UNFOLLOWED.search(number_format):
        return general
    sections = [found[0] for found in _SECTION.finditer(number_format + ";") if _ends(found)]
    at = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens = list(_TOKEN.finditer(sections[at]))
    if sum(bool(token["digits"]) for token in tokens) > 1:  # Such as `# ##0`.
        return general
    number = abs(Decimal(general)) * 100 ** sum(token["plain"] == "%" for token in tokens)
    parts = ["-"] if value < 0 and not at else []
    for token in tokens:
        if token["digits"]:
            parts.append(_digits(number, token["digits"]))
        elif token["general"]:
            parts.append(f"{float(number):.15g}")
        else:
            parts += filter(None, token.group("quoted", "escaped", "currency", "plain"))
    return "".join(parts).strip()


def _ends(section: re.Match[str]) -> bool:
    """Whether it is a section, and not the empty match that follows one."""
    before = section.string[: section.start()]
    return section.end() < len(section.string) and before[-1:] in ("", ";")


def _digits(number: Decimal, pattern: str) -> str:
    bare = pattern.rstrip(",")
    whole, _, decimals = bare.partition(".")
    number /= 1000 ** (len(pattern) - len(bare))
    rounded = _EXACT.quantize(number, Decimal(10) ** -len(decimals))
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before + (f".{after}" if after else "")


def shown_date(value: date, number_format: str) -> str:
    """`12/20`, typed for hit points, is kept as a date and shown as it was typed."""
    if not re.fullmatch(r"(?i)(?:m{1,2}|d{1,2}|yy)\\?/(?:m{1,2}|d{1,2}|yy)(?:;@)?", number_format):
        timed = isinstance(value, datetime) and value.time() != time()
        return str(value) if timed else value.isoformat()[:10]
    figures = {"m": value.month, "d": value.day, "y": value.year % 100}
    return "/".join(str(figures[part[0]]) for part in number_format.lower().split("/"))
