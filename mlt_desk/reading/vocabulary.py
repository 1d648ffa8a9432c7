"""The everyday words that stand around the name of a thing. The names are each game's own."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the my his her their some")
LINKS = _words(
    "of with from for in on at to by containing holding bearing named called made taken that which"
)
"""What follows one of these describes the thing, and is not the thing."""

CONDITIONS = _words(
    "old new ancient antique used worn battered dented rusty rusted shiny shining polished oiled "
    "sturdy stout fine good plain simple ordinary common standard basic cheap poor shabby dirty "
    "bloody bloodstained patched mended scarred scratched tattered secondhand looted spare extra "
    "full heavy light thick thin soft hard supple stiff boiled hardened studded blackened black "
    "brown dark very slightly well quality exceptional masterwork magic magical enchanted cursed "
    "elven elvish dwarven dwarvish trusty field"
)
PRECIOUS = _words("gold golden silver jade ivory amber crystal marble alabaster jeweled jewelled")
MATERIALS = PRECIOUS | _words(
    "iron steel bronze brass copper tin lead metal wood wooden oak oaken ash yew elm pine cedar "
    "ebony olive cornel horn bone stone flint obsidian clay glass leather hide fur wool woolen "
    "woollen linen silk cotton felt canvas cloth hemp hempen wicker straw reed goatskin rawhide"
)
SIZES = _words("small medium large heavy light great huge giant long short")
LOOKS = _words(
    "red blue green yellow white grey gray purple crimson scarlet round oval square curved "
    "straight sharp keen slim broad wide narrow tall high low rough smooth ornate fancy elegant "
    "strong fresh dry hunting throwing walking fighting traveling travelling travel war battle "
    "military family personal lucky favorite faithful loyal young pack riding"
)
AFTER_A_PARTICIPLE = LOOKS | _words("black gold and many several time once twice over all")
PARTS = _words(
    "hilted handled hafted headed rimmed trimmed inlaid chased studded mounted bound shod plated "
    "lined tipped colored bossed bladed"
)
"""A word before one of these describes only that part: `silver hilted`."""

IMITATIONS = _words(
    "toy model miniature mini tiny practice training fake false mock replica "
    "imitation prop dummy paper cardboard wax doll child"
)
SPOILT = _words(
    "broken snapped shattered ruined useless half lost missing sold ceremonial decorative "
    "ornamental no without butter rotten spoiled spoilt"
)
LIFELESS = MATERIALS | _words("carved stuffed roast roasted dried salted smoked dead painted")
BLADES = _words("sword dagger knife axe")

AMBIGUOUS = _words(
    "chain plate scale mail leather hide fur net bow bolt pole sap club staff pack oil water lock "
    "tool hammer spike shot bullet stake meal instrument harness chest pepper clove quiver shoe "
    "silk book map charge gun sling flail banded quilted food barrel"
)
"""Nouns that also name quite other things, so that an unknown word before one leaves a doubt."""
GARMENTS = _words(
    "armor suit shirt coat hauberk byrnie corselet cuirass jerkin jack vest harness mail"
)
"""After the name of an armour, these add nothing: `mail shirt`."""

VESSELS = _words("flask vial phial bottle jar jug pot skin amphora flagon gourd")
PORTIONS = _words(
    "loaf wheel wedge sprig bunch piece lump bolt roll pint pound lb ounce oz dose portion "
    "clove head string stick block handful"
)
BUNDLES = _words("bundle quiver case bag pouch box sheaf pack packet sack")
PAIRS = _words("pair brace couple")
LOTS = _words("set suit coil length")
HEADINGS = _words("weapon arm armor gear equipment item clothing supply misc other treasure magic")
BY_LENGTH = _words("rope")

SPELLINGS = {
    "lg": "large",
    "lrg": "large",
    "big": "large",
    "sm": "small",
    "sml": "small",
    "med": "medium",
    "hvy": "heavy",
    "lt": "light",
    "comp": "composite",
    "std": "standard",
    "xbow": "crossbow",
    "silvered": "silver",
    "ax": "axe",
    "battleax": "battleaxe",
    "mil": "military",
    "wk": "week",
    "corslet": "corselet",
}
_TO_TWENTY = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
NUMBERS = {
    **{word: number for number, word in enumerate(_TO_TWENTY.split(), 1)},
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "hundred": 100,
}
