"""Finding keys by their shape, and passwords by the label or the command beside them."""

import re

from RAG.language.names import is_common
from RAG.language.text import fold
from RAG.privacy.personal import Span

# A PEM private key, a vendor's token (`sk-…`, `ghp_…`, `AKIA…`) or a JWT.
KEY = (
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=:,]{0,8000}+(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?"
    # A key has a long run with no underscore, and the name of a primary key has none.
    r"|(?<![^\W_])(?<!-)(?:(?:sk|pk|rk|tvly|gsk|hf|glpat|gh[pousr]|github_pat|xox[abpr])[-_]"
    r"(?=[\w-]{0,40}?(?:[A-Z]{0,9}[a-z][A-Z]|[A-Za-z]\d+[A-Za-z]|\d[A-Za-z]{2}|\d{10}))[\w-]{12,}"
    r"|AKIA[A-Z\d]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)"
)
IN_AN_ADDRESS = r"://[^\s:/@]{0,64}:(?P<secret>[^\s/]{1,128})@"  # `postgres://user:secret@host`
# `Accès au NAS : admin / Hiver2024`. These labels name other pairs too, so the value must look like a password.
AFTER_A_LOGIN = (
    r"(?i)\b(?:acc[èe]s|comptes?|credentials|creds|user(?:name)?|utilisateur)\b[^\n:=]{0,50}"
    r"[:=][\s*`]{0,4}[^\s/]{1,60} / [*`]{0,2}(?P<secret>(?=[^\s\d]{0,80}\w[\d!@#$%&?])[^\s\[]{3,80}[^\s.,;)*`])"
)
# `?api_key=secret`
IN_A_QUERY = (
    r"(?i)[?&][\w-]{0,20}(?:key|token|secret|sig(?:nature)?|auth|pwd|pass(?:word)?)=(?P<secret>[^\s&\[)>]{6,500})"
)
# `mysql -psecret`, `curl -u user:secret`, `--password secret`
IN_A_COMMAND = (
    r"(?:\b(?:mysql\w*|mariadb\S*)\s[^\n]{0,120}?(?<!\S)-p|\b(?:sshpass|docker login)\s(?:[^\n]{0,80}? )?-p ?"
    r"|\bredis-cli\s(?:[^\n]{0,80}? )?-a "
    r"|\bcurl\s(?:[^\n]{0,120}? )?(?:-u|--user) [\"']?[^\s:]{1,40}:|(?i:identified by )|--(?:password"
    r"|token)[ =]|(?i:authorization: basic ))"
    r"[\"']?(?P<secret>[^\s\"'\[-][^\s\"']{2,199})"
)
# Words that announce a secret: `mot de passe`, `mdp`, `digicode`, `API_KEY`, `token`.
SECRET_LABEL = (
    r"(?i)(?:pass(?:word|wd)|(?-i:Token|Secret|Pwd|ApiKey)(?=\W{0,2}[:=])|(?<![^\W\d_])"
    r"(?:mots?[ _-]?de[ _-]?passe?(?! oubli)|m\.?d\.?p|(?:pw|psk)(?= ?[:=])"
    r"|pass(?:phrase|e?(?= ?[:=]))|pwd"
    r"|(?:identifiants?|logins?)\b[^\n:]{0,50}:(?!//\S{0,300}+(?! /)) ?\S{1,40}(?= ?/)"
    r"|(?-i:(?<=_)KEY(?= ?=))|digicode|pin(?= ?:)|code (?:pin|secret|wi-?fi"
    r"|d['’]acc[eè]s"
    r"|(?:de la |de l['’]|du |d['’])?(?:porte|portail|alarme|entrée|coffre))|api[_ -]?key"
    r"|secret(?:[_ ](?:access_)?key)?"
    r"|cl[ée]f? (?:d['’])?(?:api|secrète|wi-?fi|wpa2?)|token|jeton|bearer))(?![a-z])"
)
# Two colons of our own that announce no secret: a judge's next verdict, `"], "28":`, and a caption's `(source : …)](`.
NOT_A_LINK = r"\"\]?, ?\"\d+\":|\(source ?:[^()\n]{0,100}\)\]\("
# After the label: a few words, then the value.
SECRET_VALUE = re.compile(
    rf"(?P<link> ?/ ?|(?:(?!{NOT_A_LINK})[^\n:=.]|\.(?=\w)|(?<=\b[A-Z])\.){{0,50}}?"
    r"(?:[-=]>|[:=→⇒](?!//)| [-–—](?= )|\b(?:est|était|c['’]est|is)\b(?: ?:)?)\**\s{0,3}"
    r"|[ \t]{1,3})"
    r"(?:[\"'«“`] ?(?P<quoted>[^\n\"'»”`]{3,80}?) ?[\"'»”`]|(?P<bare>[^\s\[]\S{2,199}))"
)
# `code porte du local 4719B`: no sign between the label's words and the value.
UNANNOUNCED = re.compile(
    r"(?: (?!(?:avec|en|par|via|sur|pour|et)\b)[^\W\d]{1,20}){1,4} ((?=[^\s\d]{0,30}\d)[^\s\[]{3,60}[^\s.,;)])"
)
IN_A_CITATION = re.compile(r"@ref:[^\s\]]*\Z")  # `[@ref:php.net-password-hash]` names a page.
REST_OF_CLAUSE = re.compile(r"[^\s,;(\[]{1,60}(?: [^\s,;(\[]{1,30}){0,4}(?<!\.)")  # up to five words
# What is said of a password, and is not one: `le mot de passe est expiré`.
QUALITY = re.compile(
    r"\w*(?:ee?s?|[ai]ble|[ao]ire|if|ive|[ae]nt|ique|eux|is|u|i)|courts?|longs?|forts?|faux|bons?|nuls?|corrects?|secrets?|ok|pret|clair"
)
# A year, a date, a version or a small amount: `2025`, `10/03`, `v1.2`, `90j`.
ORDINARY_VALUE = re.compile(
    r"20[12]\d|\d{1,2}[/.-]\d{1,2}([/.-]\d{2,4})?|\d{4}-\d\d-\d\d|v?\d+(\.\d+)+|\d{1,3}\W?[a-zA-Z]{0,4}"
)


def secret_after(label: re.Match[str]) -> Span:
    """Return the span of the secret that follows a SECRET_LABEL match, if there is one."""
    if IN_A_CITATION.search(label.string, max(0, label.start() - 120), label.start()):
        return None
    return _announced_secret(label) or _unannounced_secret(label)


def _unannounced_secret(label: re.Match[str]) -> Span:
    """Find a value with a digit a few words after the label: `code porte du local 4719B`."""
    if not re.match(r"(?i)mot|m.?d|code|digi", label[0]):
        return None
    match = UNANNOUNCED.match(label.string, label.end())
    if not match:
        return None
    after = label.string[match.end() : match.end() + 30]
    is_a_count = match[1].isdecimal() and re.match(r" \w+[sx]\b", after)  # `de 1500 comptes`
    return None if is_a_count or ORDINARY_VALUE.fullmatch(match[1]) else match.span(1)


def _announced_secret(label: re.Match[str]) -> Span:
    """Find a value that follows the label at once, or after a sign or a verb: `mdp du NAS : Hiver2024`."""
    match = SECRET_VALUE.match(label.string, label.end())
    if not match:
        return None
    if match["quoted"] and match["link"].strip():
        return match.span("quoted")
    group = "quoted" if match["quoted"] else "bare"
    link = match["link"].rstrip("* \t\n")
    value = match[group].rstrip(".,;)")
    start = match.start(group)
    label_is_common = label[0].casefold().startswith(("token", "jeton", "secret"))
    if label_is_common and (len(value) < 8 or (not link and len(value) < 20)):
        return None
    looks_like_a_password = len(value) >= 4 and re.search(r"[\d!@#$%&*?_+]", value)
    if looks_like_a_password and not ORDINARY_VALUE.fullmatch(value):
        return start, start + len(value)
    if match["link"] == " / " and label[0].casefold().startswith(("identifiant", "login")):
        return start, start + len(value)
    return _password_in_words(label, link, value, start)


def _password_in_words(label: re.Match[str], link: str, value: str, start: int) -> Span:
    """Find a password in plain words: `Mot de passe : correct horse`, but not `Politique de mot de passe : …`."""
    is_the_subject = label.string[max(0, label.start() - 3) : label.start()].lower() not in ("de ", "du ")
    names_a_password = re.match(r"(?i)mot|m.?d|pass|pw", label[0])
    rest = REST_OF_CLAUSE.match(label.string, start)
    if not (is_the_subject and link and names_a_password and rest):
        return None
    is_assigned = link.endswith(("=", ":", ">", "→", "⇒"))
    is_one_word = rest[0].split()[0].endswith(".") or " " not in rest[0]
    if is_assigned and len(link.split()) <= 3:
        return rest.span()
    is_a_quality = is_common(value) and QUALITY.fullmatch(fold(value)) and not is_assigned
    return (start, start + len(value)) if is_one_word and not is_a_quality else None
