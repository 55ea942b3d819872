"""Finding personal data: e-mail and home addresses, phones, and bank, card and social security numbers.

Every pattern is anchored at a token's start and bounded, so that masking takes linear time.
"""

import re

Span = tuple[int, int] | None  # what to mask, or None when a match turns out to be harmless
SHORTEST_IBAN = 15  # characters
FRENCH_IBAN_LENGTH = 27
START, END = r"(?<![^\W_])", r"(?![^\W_])"  # An underscore beside a token is Markdown's emphasis.
AT = r"(?: ?@ ?| ?[\[({](?:at|@|arobase)[\])}] ?| arobase )"  # `@`, `[at]`, `arobase`
DOT = r"(?:\.| ?[\[({](?:dot|point|\.)[\])}] ?| point )"
EMAIL = (
    rf"(?<![^\W_])(?<![.+-])[^\W_][\w.+'-]{{0,63}}(?:@\n?[\w-]{{1,63}}(?:\.[\w-]{{1,63}}){{0,5}}\.[A-Za-z]{{2,24}}"
    rf"|{AT}[\w-]{{1,63}}(?:{DOT}[\w-]{{1,63}}){{0,3}}{DOT}(?:fr|com|org|net|eu|be|ch|ca|io|edu)){END}"
)
# A street address, only after words that make it a home: `habite au 12 rue des Lilas`.
HOME = (
    r"(?i)\b(?:habite|domicil\w*|adresse(?: perso\w*| postale)?(?= ?:)|adresse perso\w*|chez (?:lui|elle"
    r"|moi))[^\n\d]{0,30}"
    r"(?P<secret>\d{1,4}(?: ?(?:bis|ter))?,? (?:rue|avenue|av\.|boulevard|bd|chemin|impasse|all[ée]e|place"
    r"|route|quai|square|cours) "
    r"[^\n,.;()\d]{2,50}(?<! )(?:,? \d{5} [^\n,.;()]{2,30})?)"
)
GAP = r"(?:[ \u00a0\u202f]?\n|[ ./\-\u00a0\u202f\u2009])?"  # what may stand between two digits
PHONE = (
    rf"{START}(?<!\+)(?<!\d[.-])(?<!\b0,)(?:(?:\(?\+ ?|00)33\)?{GAP}(?:\(?0\)?{GAP})?[1-9](?:{GAP}\d){{8}}"
    rf"|(?P<national>0[1-9](?:{GAP}\d){{8}})"
    rf"|(?P<foreign>(?:\+|00)[1-9]\d{{0,2}}{GAP}\(?\d{{1,4}}\)?(?:{GAP}\d){{6,10}})){END}(?![.,/](?!0[1-9])\d|\s?[€$%])"
)
# Words that announce a reference number: `commande n°`, `lot`.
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


def _text_before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 40) : match.start()]


def phone_in(match: re.Match[str]) -> Span:
    """Return the span of a PHONE match, unless it is an amount, a date, a column of figures or a reference."""
    if match["foreign"]:
        import phonenumbers

        number = "+" + re.sub(r"^00|\D", "", match[0].replace("(0)", ""))
        is_a_phone = phonenumbers.is_possible_number_string(number, "FR") and not _is_an_amount(match)
        return match.span() if is_a_phone else None
    separators = {" " if sign.isspace() else sign for sign in match[0] if not sign.isdecimal()}
    is_a_date = match["national"] and len(separators) > 1  # A date with its hour mixes its separators.
    is_a_column = match[0].count("\n") > 1
    is_a_reference = match[0].isdecimal() and NAMES_A_NUMBER.search(_text_before(match))
    return None if is_a_date or is_a_column or is_a_reference else match.span()


def _is_an_amount(match: re.Match[str]) -> bool:
    """Tell whether a foreign-looking number is a signed amount: `+12 500 000`, `+33 250 120 visites`."""
    is_in_thousands = re.fullmatch(r"\+\d{1,3}(?:\s\d{3})+", match[0])
    noun_follows = re.match(r" (?:d[e'’]|\w+s\b)", match.string[match.end() : match.end() + 30])
    return bool(is_in_thousands and (match[0].endswith("000") or noun_follows))


def social_security_in(match: re.Match[str]) -> Span:
    """Return the span of a social security number. Notes hold typos: if labelled or grouped, it needs no checksum."""
    from stdnum.fr import nir

    is_grouped = re.match(r"\d\W\d\d\W\d\d\W\w\w\W\d{3}\W\d{3}", match[0])
    is_labelled = SAYS_SOCIAL_SECURITY.search(_text_before(match))
    return match.span() if is_grouped or is_labelled or nir.is_valid(re.sub(r"\W", "", match[0])) else None


def card_in(match: re.Match[str]) -> Span:
    """Return the span of a card number, but not of a reference: one number in ten passes the checksum by chance."""
    from stdnum import luhn

    is_years = all(re.fullmatch(r"20[0-3]\d", group) for group in re.findall(r"\d+", match[0]))
    is_valid = luhn.is_valid(re.sub(r"\D", "", match[0])) and not NAMES_A_NUMBER.search(_text_before(match))
    return match.span() if (is_valid or SAYS_CARD.search(_text_before(match))) and not is_years else None


def iban_in(match: re.Match[str]) -> Span:
    """Return the span of the longest IBAN that opens the match. Notes hold typos: a French IBAN needs no checksum."""
    from stdnum.iso7064 import mod_97_10

    ends = [character.end() for character in re.finditer(r"[A-Za-z\d]", match[0])]
    compact = "".join(match[0][end - 1] for end in ends).upper()
    for size in reversed(range(SHORTEST_IBAN, len(compact) + 1)):
        end = ends[size - 1]
        if match[0][end : end + 1].isalnum():  # in the middle of a group
            continue
        is_french = size == FRENCH_IBAN_LENGTH and compact[:2] == "FR"
        if mod_97_10.is_valid(compact[4:size] + compact[:4]) or is_french:
            return match.start(), match.start() + end
    return None
