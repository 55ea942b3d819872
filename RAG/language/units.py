"""Units, and how they convert."""

import re

# Spellings, with what they measure and their size in that measure.
UNIT_TABLE: list[tuple[str, str, float]] = [
    ("% pourcent pourcents percent", "part", 1),
    ("€ euro euros eur", "euro", 1),
    ("centime centimes cts", "euro", 0.01),
    ("k€ keur", "euro", 1e3),
    ("m€", "euro", 1e6),
    ("$ dollar dollars", "dollar", 1),
    ("ms milliseconde millisecondes millisecond milliseconds", "time", 1e-3),
    ("s sec seconde secondes second seconds", "time", 1),
    ("min mn minute minutes", "time", 60),
    ("h heure heures hour hours", "time", 3600),
    ("j jour jours journee journees day days", "time", 86_400),
    ("semaine semaines sem week weeks", "time", 604_800),
    ("mois month months", "time", 2_628_000),
    ("an ans annee annees year years", "time", 31_536_000),
    ("octet octets byte bytes", "data", 1),
    ("ko kb kilooctets", "data", 1e3),
    ("mo mb megaoctet megaoctets", "data", 1e6),
    ("go gb gigaoctet gigaoctets", "data", 1e9),
    ("to tb teraoctet teraoctets", "data", 1e12),
    ("µg μg microgramme microgrammes", "mass", 1e-6),
    ("mg milligramme milligrammes", "mass", 1e-3),
    ("g gramme grammes gram grams", "mass", 1),
    ("kg kilo kilos kilogramme kilogrammes", "mass", 1e3),
    ("t tonne tonnes", "mass", 1e6),
    ("µl μl microlitre microlitres", "volume", 1e-6),
    ("ml millilitre millilitres", "volume", 1e-3),
    ("cl centilitre centilitres", "volume", 1e-2),
    ("l litre litres", "volume", 1),
    ("nm nanometres", "length", 1e-9),
    ("µm μm micron microns micrometres", "length", 1e-6),
    ("mm millimetre millimetres", "length", 1e-3),
    ("cm centimetre centimetres", "length", 1e-2),
    ("m metre metres", "length", 1),
    ("km kilometre kilometres", "length", 1e3),
    ("m² m2", "area", 1),
    ("ha hectare hectares", "area", 1e4),
    ("km² km2", "area", 1e6),
    ("m³ m3", "volume", 1e3),
    ("° °c degre degres degree degrees", "temperature", 1),
    ("v volt volts", "voltage", 1),
    ("mv", "voltage", 1e-3),
    ("w watt watts", "power", 1),
    ("kw", "power", 1e3),
]
UNITS = {name: (measure, size) for names, measure, size in UNIT_TABLE for name in names.split()}
# Symbols that only their case tells from words.
SYMBOLS = {"µA": ("current", 1e-6), "μA": ("current", 1e-6), "mA": ("current", 1e-3), "A": ("current", 1.0)}
SYMBOLS |= {f"{prefix}Hz": ("frequency", 1e3**power) for power, prefix in enumerate(["", "k", "M", "G"])}
SYMBOLS |= {
    "mAh": ("charge", 1e-3),
    "Ah": ("charge", 1),
    "Wh": ("energy", 1),
    "kWh": ("energy", 1e3),
    "MWh": ("energy", 1e6),
}
SYMBOLS |= {"J": ("energy", 1 / 3600), "kJ": ("energy", 1 / 3.6)}
SYMBOLS |= {"Pa": ("pressure", 1), "kPa": ("pressure", 1e3), "bar": ("pressure", 1e5), "MPa": ("pressure", 1e6)}
SYMBOL = re.compile(rf"\s?({'|'.join(SYMBOLS)})\b")
