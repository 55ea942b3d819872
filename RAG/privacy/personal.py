"""Finding personal data: e-mail and home addresses, phones, and bank, card and social security numbers.

Every pattern is anchored at a token's start and bounded, so that masking takes linear time.
"""

import re

Span = tuple[int, int] | None
START, END = r"(?<![^\W_])", r"(?![^\W_])"  # An underscore beside a token is Markdown's emphasis.
AT, DOT = r"(?: ?@ ?| ?[\[({](?:at|@|arobase)[\])}] ?| arobase )", r"(?:\.| ?[\[({](?:dot|point|\.)[\])}] ?| point )"
EMAIL = (
    rf"(?<![^\W_])(?<![.+-])[^\W_][\w.+'-]{{0,63}}(?:@\n?[\w-]{{1,63}}(?:\.[\w-]{{1,63}}){{0,5}}\.[A-Za-z]{{2,24}}"
    rf"|{AT}[\w-]{{1,63}}(?:{DOT}[\w-]{{1,63}}){{0,3}}{DOT}(?:fr|com|org|net|eu|be|ch|ca|io|edu)){END}"
)
HOME = (
    r"(?i)\b(?:habite|domicil\w*|adresse(?: perso\w*| postale)?(?= ?:)|adresse perso\w*|chez (?:lui|elle"
    r"|moi))[^\n\d]{0,30}"
    r"(?P<secret>\d{1,4}(?: ?(?:bis|ter))?,? (?:rue|avenue|av\.|boulevard|bd|chemin|impasse|all[ée]e|place"
    r"|route|quai|square|cours) "
    r"[^\n,.;()\d]{2,50}(?<! )(?:,? \d{5} [^\n,.;()]{2,30})?)"
)
GAP = r"(?:[ \u00a0\u202f]?\n|[ ./\-\u00a0\u202f\u2009])?"
PHONE = (
    rf"{START}(?<!\+)(?<!\d[.-])(?<!\b0,)(?:(?:\(?\+ ?|00)33\)?{GAP}(?:\(?0\)?{GAP})?[1-9](?:{GAP}\d){{8}}"
    rf"|(?P<national>0[1-9](?:{GAP}\d){{8}})"
    rf"|(?P<foreign>(?:\+|00)[1-9]\d{{0,2}}{GAP}\(?\d{{1,4}}\)?(?:{GAP}\d){{6,10}})){END}(?![.,/](?!0[1-9])\d|\s?[€$%])"
)
NAMES_A_NUMBER = re.compile(
    r"(?i)\b(?:lot|commande|facture|r[ée]f\w*|s[ée]rie|article|dossier|ticket|bon|isbn)\W{0,3}(?:n[°o]\W{0,2})?$"
)
IBAN = r"(?i)\b[A-Z]{2}\d\d(?:[ \u00a0\n-]?(?:[A-Z]{0,3}\d[A-Z\d]{0,3}|(?-i:[A-Z]{4}))){3,8}\b"
SOCIAL_SECURITY = (
    rf"{START}(?<!\d[ .,])[1278]{GAP}\d\d{GAP}\d\d{GAP}(?:\d\d|2[ABab]){GAP}\d{{3}}{GAP}\d{{3}}(?:(?: [/-] "
    rf"|{GAP})\d\d)?{END}"
)
CARD = rf"{START}(?<!\d[ .,])[2-6]\d{{3}}(?:(?:{GAP}\d{{4}}){{3}}|{GAP}\d{{6}}{GAP}\d{{5}}){END}"
SAYS_SOCIAL_SECURITY = re.compile(r"(?i)\b(?:s[ée]cu\w*|nir|ss|insee|vitale|assur[ée]e?)\b")
SAYS_CARD = re.compile(r"(?i)\b(?:carte|cb|visa|mastercard|amex|card)\b")


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 40) : match.start()]


def phone_in(match: re.Match[str]) -> Span:
    """A date with its hour mixes its separators, a column of figures has many lines, and an amount is no country's."""
    if match["foreign"]:
        import phonenumbers

        number = "+" + re.sub(r"^00|\D", "", match[0].replace("(0)", ""))
        return (
            match.span() if phonenumbers.is_possible_number_string(number, "FR") and not _is_an_amount(match) else None
        )
    separators = set(re.sub(r"\s", " ", re.sub(r"\d", "", match[0]))) if match["national"] else set()
    is_a_label = match[0].isdecimal() and NAMES_A_NUMBER.search(_before(match))
    return None if len(separators) > 1 or match[0].count("\n") > 1 or is_a_label else match.span()


def _is_an_amount(match: re.Match[str]) -> bool:
    is_in_thousands = re.fullmatch(r"\+\d{1,3}(?:\s\d{3})+", match[0])
    return bool(
        is_in_thousands
        and (match[0].endswith("000") or re.match(r" (?:d[e'’]|\w+s\b)", match.string[match.end() :][:30]))
    )


def social_security_in(match: re.Match[str]) -> Span:
    """Notes hold typos: beside its label, or grouped as on the card, it needs no checksum."""
    from stdnum.fr import nir

    is_grouped = re.match(r"\d\W\d\d\W\d\d\W\w\w\W\d{3}\W\d{3}", match[0])
    is_one = is_grouped or SAYS_SOCIAL_SECURITY.search(_before(match)) or nir.is_valid(re.sub(r"\W", "", match[0]))
    return match.span() if is_one else None


def card_in(match: re.Match[str]) -> Span:
    """One number in ten has a card's checksum by chance."""
    from stdnum import luhn

    is_years = all(re.fullmatch(r"20[0-3]\d", group) for group in re.findall(r"\d+", match[0]))
    is_valid = luhn.is_valid(re.sub(r"\D", "", match[0])) and not NAMES_A_NUMBER.search(_before(match))
    return match.span() if (is_valid or SAYS_CARD.search(_before(match))) and not is_years else None


def iban_in(match: re.Match[str]) -> Span:
    """Find how much of the match is one: by its checksum or, as notes hold typos, by a French one's length."""
    from stdnum.iso7064 import mod_97_10

    ends = [found.end() for found in re.finditer(r"[A-Za-z\d]", match[0])]
    compact = "".join(match[0][end - 1] for end in ends).upper()
    for size in range(len(compact), 14, -1):
        is_whole_group = not match[0][ends[size - 1] : ends[size - 1] + 1].isalnum()
        if is_whole_group and (
            mod_97_10.is_valid(compact[4:size] + compact[:4]) or (size == 27 and compact[:2] == "FR")
        ):
            return match.start(), match.start() + ends[size - 1]
    return None
