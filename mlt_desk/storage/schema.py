"""The party file's JSON Schema, made from the models."""

from typing import Any

from mlt_desk.party import Party
from mlt_desk.storage.format import FORMAT


def party_schema() -> dict[str, Any]:
    """What every party has. What is under `choices` is for its ruleset to say."""
    schema = Party.model_json_schema()
    number = {"type": "integer", "const": FORMAT, "title": "Format"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": f"An MLT Desk party, format {FORMAT}",
        "properties": {"format": number, **schema["properties"]},
        "required": ["format", *schema["required"]],
    }
