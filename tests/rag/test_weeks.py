from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from AgentReact.report.dates import MONTHS
from RAG.weeks.labels import find_label
from tests.rag import formats
from tests.student import Student

DAYS = "lundi mardi mercredi jeudi vendredi".split()
ORDINALS = (
    "Première Deuxième Troisième Quatrième Cinquième Sixième Septième Huitième Neuvième Dixième Onzième Douzième"
).split()
TITLES = [
    lambda n, day: f"## Semaine {n}",
    lambda n, day: f"**Semaine n°{n} : suite des travaux**",
    lambda n, day: f"S{n:02}",
    lambda n, day: f"Week {n} ({day:%B} {day.day}, {day.year})",
    lambda n, day: f"{n}ème semaine\n======",
    lambda n, day: f"{ORDINALS[n - 1]} semaine :",
    lambda n, day: f"# Semaine {n} - du {day:%d/%m/%Y} au {day + timedelta(4):%d/%m/%Y}",
    lambda n, day: f"### {day.isoformat()}",
    lambda n, day: f"{DAYS[day.weekday()]} {day.day} {MONTHS['fr'][day.month - 1]}",
    lambda n, day: f"## Du {day.day} au {(day + timedelta(4)).day} {MONTHS['fr'][(day + timedelta(4)).month - 1]}",
    lambda n, day: f"# {day:%a} {day:%m/%d/%y}",
]
PATHS = [
    lambda n, day: f"semaine_{n}.md",
    lambda n, day: f"Week-{n:02}/notes.txt",
    lambda n, day: f"cr {day:%Y%m%d}.txt",
    lambda n, day: f"{day:%Y/%m/%d}.md",
]
DISTRACTIONS = [
    "Comme en semaine 1, tout va bien.",
    "```\n# Semaine 40\n```",
    "À venir :\n- Semaine 41 : la suite",
    "Note de 14/20, version 3.10, 1/2 litre.",
    "Le contrat date du 12/11/2019, paraît-il.",
]


def reading(student):
    return student.run("weeks", "--json").json


@pytest.mark.parametrize("layout", TITLES + PATHS)
@settings(max_examples=12)
@given(
    first=st.integers(0, 150).map(lambda weeks: date(2023, 1, 2) + timedelta(weeks=weeks)),
    later=st.dictionaries(st.integers(2, 12), st.sampled_from(DISTRACTIONS), min_size=4, max_size=9),
    has_contents=st.booleans(),
    order=st.sampled_from([1, -1]),
)
def test_one_journal_in_many_layouts(tmp_path_factory, layout, first, later, has_contents, order):
    newcomer, numbers = Student(tmp_path_factory.mktemp("stage")), [1, *sorted(later)]
    weeks = [
        (n, first + timedelta(weeks=n - 1), f"Travail mot{n}x.\n\n{later.get(n, DISTRACTIONS[0])}") for n in numbers
    ]
    if layout in PATHS:
        for number, day, text in weeks:
            newcomer.note(layout(number, day), text)
    else:
        contents = "".join(f"- [Semaine {n}](#s{n})\n" for n in numbers if has_contents)
        entries = [f"{layout(number, day)}\n\n{text}\n" for number, day, text in weeks]
        newcomer.note("journal.md", "\n".join([contents, *entries[::order]]))
    found = reading(newcomer)
    assert [week["number"] for week in found["weeks"]] == numbers
    assert found["missing"] == sorted(set(range(1, numbers[-1])) - set(numbers))
    for week, (number, day, _) in zip(found["weeks"], weeks, strict=True):
        assert [n for n in numbers if f"mot{n}x" in week["text"]] == [number]
        assert week["start"] in (None, day.isoformat())


@pytest.mark.parametrize(
    ("text", "weeks"),
    [
        ("semaines 4 et 5", (4, 5)),
        ("weeks 2-4", (2, 3, 4)),
        ("semaine 0", (0,)),
        ("week no: 01", (1,)),
        ("vingt et unieme semaine", (21,)),
        ("semaines deux et trois", (2, 3)),
        ("week twenty-one", (21,)),
        ("la seconde semaine", (2,)),
        ("3e et 4e semaines", (3, 4)),
        ("semaine 3 - 4 juillet", (3,)),
        ("semaine 2 - 10 au 14 mars", (2,)),
        ("semaine 1 - 3 jours de formation", (1,)),
        ("semaine du 3 mars", None),
        ("3 semaines de tests", None),
    ],
)
def test_labels(text, weeks):
    label = find_label(text)
    assert (label and label.weeks) == weeks


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("| | Semaine 1 | Semaine 2 |\n|---|---|---|\n| Fait | alpha | beta |", {1: "alpha", 2: "beta"}),
        ("| Semaine n° | 1 | |\n| Fait | alpha | |\n| Semaine n° | 2 | |\n| Fait | beta | |", {1: "alpha", 2: "beta"}),
        ("- **S1**\n  - S7-1200 : alpha\n- **S2**\n  - S3 : beta sur AWS", {1: "alpha", 2: "beta"}),
        ("| Date | Fait |\n|--|--|\n| 45671 | Лето |\n| 45678 | beta |", {1: "Лето", 2: "beta"}),
        ("03/03/2025 : alpha\nÀ faire :\n- lire\n17/03/2025 : beta", {1: "alpha", 3: "beta"}),
        (
            "=== 03/03 ===\nalpha\n=== 04/03 ===\nx\n=== 05/03 ===\nx\n=== 10/03 === # vite !\nbeta\n=== 11/03 ===\nx",
            {1: "alpha", 2: "beta"},
        ),
        (
            "03.03.2025 alpha avec Paul\n04.03.2025 tri avec Paul\n05.03.2025 tri seul\n10.03.2025 beta avec Sandra",
            {1: "alpha", 2: "beta"},
        ),
        ("# Semaine 7\n## Stockage : S3\nalpha", {7: "alpha"}),
        ("Semaine 1\nSemaine 2\n\nSemaine 1\nalpha\nSemaine 2\nbeta", {1: "alpha", 2: "beta"}),
        ("# Semaine 1\nalpha\n## Objectifs pour la semaine 2\n```\n# Semaine 2\nbeta", {1: "alpha", 2: "beta"}),
        ("sem 1 (3 mars)\nalpha\n\nS2\nbeta\n\n17/03 - 21/03\ngamma", {1: "alpha", 2: "beta", 3: "gamma"}),
        ("lun 4 nov - alpha\n12 mars : anniversaire\nmar 12 nov beta\nmer 13 nov fin", {1: "alpha", 2: "beta"}),
        ("# Semaine 1\nalpha\n<!--\n# Semaine 9\n-->\n# Semaine 2\nbeta\n# Semaine 3", {1: "alpha", 2: "beta"}),
    ],
)
def test_untidy_journals(newcomer, text, expected):
    newcomer.note("journal.md", text)
    found = {week["number"]: week["text"] for week in reading(newcomer)["weeks"]}
    assert {number: word for number in found for word in expected.values() if word in found[number]} == expected
    assert found.keys() == expected.keys()


@pytest.mark.parametrize("name", ["export_2025-06-30.txt", "journal_stage_S6.txt", "semaines 1-2.txt"])
def test_a_journal_of_several_weeks_outweighs_its_name(newcomer, name):
    newcomer.note(name, "Semaine 1 : alpha\nSemaine 2 : beta")
    assert [week["text"] for week in reading(newcomer)["weeks"]] == ["Semaine 1 : alpha", "Semaine 2 : beta"]


def test_a_dated_subject_sheet_shifts_no_week(newcomer):
    newcomer.note("sujet.md", "15/01/2025\nLe sujet.")
    newcomer.note("journal.md", "# 03/03/2025\nun\n# 10/03/2025\ndeux")
    found = reading(newcomer)
    assert ([week["number"] for week in found["weeks"]], found["undated"]) == ([1, 2], ["sujet.md"])


@pytest.mark.parametrize("months", [("mars", "avril"), ("décembre", "janvier"), ("Période 1", "Période 2")])
def test_numbers_that_start_again_go_on(newcomer, months):
    for month in months:
        newcomer.note(f"{month}.md", f"# Semaine 1\nDébut de {month}.\n# Semaine 2\nSuite de {month}.")
    assert [week["sources"] for week in reading(newcomer)["weeks"]] == [[f"{one}.md"] for one in months for _ in "12"]


def test_files_with_the_same_numbers_and_no_order_are_pointed_out(newcomer):
    for name in ("serre", "verger"):
        newcomer.note(f"{name}.md", f"# Semaine 1\nDébut : {name}.\n# Semaine 2\nSuite : {name}.")
    assert "mêmes numéros" in newcomer.run("weeks").err


def test_no_year_is_made_up(newcomer):
    newcomer.note("j.md", "## 29 décembre\nun\n## 6 janvier\ndeux")
    assert [(week["number"], week["start"]) for week in reading(newcomer)["weeks"]] == [(1, None), (2, None)]
    newcomer.save("stage.toml", "[notes]\nannee = 2025")
    assert [week["start"] for week in reading(newcomer)["weeks"]] == ["2025-12-29", "2026-01-06"]


def test_an_ambiguous_order_is_said_and_can_be_set(newcomer):
    newcomer.note("j.md", "# 03/04/2025\nun")
    run = newcomer.run("weeks", "--json")
    assert run.json["weeks"][0]["start"] == "2025-04-03"
    assert "ambiguës" in run.err
    newcomer.save("stage.toml", '[notes]\nordre_des_dates = "mois-jour"')
    assert reading(newcomer)["weeks"][0]["start"] == "2025-03-04"


def test_a_mistyped_year_is_mended_aloud(newcomer):
    newcomer.note("j.md", "# 16/12/2024\nun\n# 23/12/2024\ndeux\n# 02/01/2024\ntrois")
    run = newcomer.run("weeks", "--json")
    assert [week["number"] for week in run.json["weeks"]] == [1, 2, 3]
    assert "02/01/2025" in run.err


def test_the_student_corrects_a_reading(student):
    student.note("vrac.md", "Taille des rosiers.")
    student.note("brouillons/s9.md", "Rien.")
    student.save(
        "stage.toml", '[notes]\nignorer = ["brouillons"]\n[notes.semaines]\n"vrac.md" = 5\n"semaine_2.md" = "aucune"'
    )
    found = reading(student)
    assert [week["number"] for week in found["weeks"]] == [1, 3, 5]
    assert (found["missing"], found["undated"]) == ([2, 4], ["semaine_2.md"])


@pytest.mark.parametrize(
    "title", ["Semaine du 17 mars (pont)", "Sem. du 17/03 : inventaire", "Week of March 17 (short)"]
)
def test_a_week_named_by_its_date_may_have_words_after_it(newcomer, title):
    notes = "Semaine 1 (3-7 mars)\nAccueil.\n\nSemaine 2\nSemis.\nÀ venir :\nSemaine du 24 mars : salon"
    newcomer.note("journal.txt", f"{notes}\n\n{title}\nTaille.")
    weeks = {week.number: week.text for week in newcomer.notes.journal.weeks.values()}
    assert list(weeks) == [1, 2, 3] and "Taille" in weeks[3] and "salon" in weeks[2]


@pytest.mark.parametrize(
    ("title", "last", "weeks"),
    [
        ("## Semaine de Pâques", 3, {1: "Semis.", 2: "Taille.", 3: "Récolte."}),
        ("semaine suivante :", 3, {1: "Semis.", 2: "Taille.", 3: "Récolte."}),
        ("## Semaine de Pâques\n\nRepos.\n\n### 12 mars", 3, {1: "Semis.", 2: "Taille.", 3: "Récolte."}),
        ("**S2**", 3, {1: "Semis.", 2: "Taille.", 3: "Récolte."}),
        ("## Semaine chargée", 2, {1: "Taille.", 2: "Récolte."}),
        ("## Semaine prochaine", 3, {1: "Taille.", 3: "Récolte."}),
        ("## Bilan de la semaine", 3, {1: "Taille.", 3: "Récolte."}),
    ],
)
def test_a_week_with_no_number_takes_the_one_that_is_free(tmp_path, title, last, weeks):
    student = Student(tmp_path)
    student.note("journal.md", f"## Semaine 1\n\nSemis.\n\n{title}\n\nTaille.\n\n## Semaine {last}\n\nRécolte.")
    student.note("suite.txt", "derniere semaine\nBilan.")
    journal = student.notes.journal
    assert {number: week.text.split()[-1] for number, week in journal.weeks.items()} == weeks | {last + 1: "Bilan."}
    assert "derniere semaine" in [doubt.place.text for doubt in journal.doubts]


def test_the_year_is_the_subject_sheets(tmp_path):
    student = Student(tmp_path)
    student.note("journal.md", "## 2 décembre\n\nSemis.\n\n## 6 janvier\n\nTaille.")
    sheet = "Année scolaire du 01/09/2023 au 31/08/2024\n\nPériode : du 2 décembre au 10 janvier 2025"
    student.note("sujet de stage.txt", sheet)
    assert [week.start for week in student.notes.journal.weeks.values()] == [date(2024, 12, 2), date(2025, 1, 6)]


@pytest.mark.parametrize(("line", "week"), [("17/03 : taille.", 3), ("30/09 : taille.", 2)])
def test_a_line_does_not_go_back_to_a_label_that_the_dates_have_left(tmp_path, line, week):
    student = Student(tmp_path)
    days = [
        "Semaine 1\nArrivée.",
        "Mardi 4 mars 2025\nSemis.",
        "Lundi 10 mars\nRepiquage.",
        line,
        "Vendredi 21 mars\nFin.",
    ]
    student.note("journal.txt", "\n\n".join(days))
    assert [number for number, one in student.notes.journal.weeks.items() if "taille" in one.text] == [week]


@pytest.mark.parametrize(
    ("line", "week"),
    [
        ("sem 2 du 26 au 29 (lundi férié)", 2),
        ("S2 du 26 au 29", 2),
        ("Semaine 2 tri des plants", 2),
        ("semaine 2 je taillerai.", 1),
        ("- semaine 2 tri des plants", 1),
        ("Semaine 5 tri des plants", 1),
    ],
)
def test_a_title_typed_less_tidily_than_the_others_keeps_its_week(tmp_path, line, week):
    student = Student(tmp_path)
    student.note("journal.txt", f"SEMAINE 1\n\nSemis.\n\n{line}\n\nTaille.\n\nSEMAINE 3\n\nRécolte.")
    assert [number for number, one in student.notes.journal.weeks.items() if "Taille" in one.text] == [week]


@pytest.mark.parametrize("shape", ["{}\n{}\n\n", "{} : {}\n", "## {}\n\n{}\n\n", "| {} | {} |\n"])
@pytest.mark.parametrize(
    "days",
    [
        ["Lundi 20 avril", "Mardi 21", "Lundi 27", "Jeudi 30", "Mardi 5"],
        ["lun. 20/04", "mar. 21", "lun. 27 avril", "mar 28", "mar. 5"],
    ],
)
def test_a_day_with_no_month_follows_the_date_before_it(tmp_path, shape, days):
    student = Student(tmp_path)
    header = "| Jour | Travail |\n| --- | --- |\n" if "|" in shape else ""
    work = ["Semis", "Arrosage", "Taille", "Greffe", "Récolte"]
    student.note("journal.md", header + "".join(map(shape.format, days, work)))
    weeks = student.notes.journal.weeks
    assert [number for one in work for number in weeks if one in weeks[number].text] == [1, 1, 2, 2, 3]


def test_mar_is_march_where_no_other_day_is_named(tmp_path):
    student = Student(tmp_path)
    student.note("journal.md", "## Feb 24\n\nSowing.\n\n## Mar 3\n\nPruning.\n\n## Mar 10\n\nHarvest.")
    assert list(student.notes.journal.weeks) == [1, 2, 3]


def test_a_day_among_things_to_do_starts_no_week(tmp_path):
    student = Student(tmp_path)
    student.note("journal.txt", "Lundi 13 avril\nSemis.\n\nLundi 20 avril\nTaille.\n\nÀ faire :\nLundi 27 : greffer.")
    assert list(student.notes.journal.weeks) == [1, 2]


@pytest.mark.parametrize(
    ("line", "week"),
    [
        *(
            (line, 3)
            for line in ("S3", "s3 (fin)", "-- 3 --", "## #3", "3)", "3e et dernière", "smaine 3", "S3J2 - tri")
        ),
        ("Pour cette troisième semaine, tri des plants.", 3),
        *((line, 3) for line in ("dernière semaine (26 juin = fin)", "III", "et la 3ème", "La semaine d'après")),
        *(
            (line, 2)
            for line in ("### S3", "-- 5 --", "3 plants", "En semaine 3, je trierai.", "Dernière semaine avant l'été")
        ),
    ],
)
def test_a_last_title_that_has_grown_lazy_is_read_aloud(tmp_path, line, week):
    student = Student(tmp_path)
    student.note("journal.md", f"## Semaine 1\n\nSemis.\n\n## Semaine 2\n\nTaille.\n\n{line}\n\nRécolte.")
    journal = student.notes.journal
    assert [number for number, one in journal.weeks.items() if "Récolte" in one.text] == [week]
    assert journal.doubts or week == 2 or line.lower().startswith("s3")


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("Du 21 au 25", date(2025, 4, 21)),
        ("le 22 : tri", date(2025, 4, 22)),
        ("22.04 tri des plants", date(2025, 4, 22)),
        ("04-22 | tri des plants", date(2025, 4, 22)),
        ("Lundi 5", date(2025, 5, 5)),
        ("Mardi 22:30 réunion", date(2025, 4, 11)),
        ("12.50 euros de graines", date(2025, 4, 11)),
    ],
)
def test_a_partial_date_is_the_one_that_comes_next(tmp_path, line, day):
    student = Student(tmp_path)
    student.note("journal.txt", f"Vendredi 11 avril 2025\nSemis.\n\n{line}\nTaille.")
    assert [one.days[0] for one in student.notes.journal.entries if "Taille" in one.text] == [day]


def test_the_time_to_apply_is_not_the_internships(tmp_path):
    student = Student(tmp_path)
    student.note("journal.md", "## 3 mars\n\nSemis.\n\n## 7 mars\n\nTaille.")
    student.note("sujet de stage.txt", "Candidatures du 4 novembre au 15 décembre 2024\n\nDu 3 mars au 25 avril 2025")
    assert [week.start for week in student.notes.journal.weeks.values()] == [date(2025, 3, 3)]


def test_counted_days_go_five_to_a_week_aloud(tmp_path):
    student = Student(tmp_path)
    student.note("journal.txt", "Mon carnet\n\nJOUR 1\nSemis.\nJour 5 : arrosage.\nJ6 - taille.\nj11 récolte.")
    journal = student.notes.journal
    assert {number: week.text.split()[-1] for number, week in journal.weeks.items()} == {
        1: "arrosage.",
        2: "taille.",
        3: "récolte.",
    }
    assert "5 jours font une semaine" in journal.doubts[0].message


def test_a_days_paragraphs_keep_the_title_of_their_week(tmp_path):
    student = Student(tmp_path)
    student.note("journal.md", "# Semaine 1 : les semis\n\nLundi 3 mars, terreau.\n\nMardi 4 mars, godets.")
    assert {paragraph.heading for paragraph in student.notes.paragraphs} == {"Semaine 1 : les semis"}


def test_a_list_inside_a_file_of_two_weeks_does_not_part_them(tmp_path):
    student = Student(tmp_path)
    student.note(
        "semaines5-6.md", "# Bouturage\n\n- **Semaine 5** : coupe\n- **Semaine 6** : rempotage\n\nBilan commun."
    )
    assert ["Bilan" in week.text for week in student.notes.journal.weeks.values()] == [True, True]


def test_dated_accounts_of_sessions_are_no_versions_of_the_report(tmp_path):
    student = Student(tmp_path)
    for number, (day, text) in enumerate({"03_03": "J'ai semé.", "10_03": "J'ai taillé.", "17_03": "Récolte."}.items()):
        student.note(f"Rapport séance {number + 1} {day}.html", f"<p>{text}</p>")
    assert list(student.notes.journal.weeks) == [1, 2, 3]


def test_a_sentence_that_names_an_empty_week_is_read_or_asked_about(tmp_path):
    student = Student(tmp_path)
    told = "La semaine du 10/03 à celle du 17/03, nous avons taillé les plants."
    student.note("journal.md", f"## 3 mars 2025\n\nSemis.\n\n{told}\n\n## 31 mars 2025\n\nRécolte.")
    journal = student.notes.journal
    assert [doubt.place.text for doubt in journal.doubts] == [told]


def test_weeks_told_in_sentences_after_the_last_entry_are_asked_about(newcomer):
    told = ["Ensuite la semaine du 17/03, nous avons taillé.", "Puis à partir du 25/03 nous avons greffé."]
    newcomer.note("journal.md", "\n\n".join(["## 3 mars 2025", "Semis.", "## 10 mars 2025", "Tri.", *told]))
    assert [doubt.place.text for doubt in newcomer.notes.journal.doubts] == told[:1]


def test_the_years_of_a_reading_list_date_no_week(newcomer):
    read = "".join(f"- 201{digit}/08/1{digit}\n" for digit in range(4))
    weeks = "".join(f"## Week {day}\n\nTravail du {day[0]}.\n\n" for day in ("24 april", "4 may", "11 may", "18 may"))
    newcomer.note("journal.md", f"## Lectures\n\n{read}\n{weeks}")
    assert [week.start for week in newcomer.notes.journal.weeks.values()] == [None] * 4


@pytest.mark.parametrize(
    ("name", "title", "days", "first"),
    [
        ("journal.md", "2019-2020", ("Jeudi 12/12", "Lundi 16/12", "Lundi 06/01"), date(2019, 12, 12)),
        ("journal.md", "Journal 2024/2025", ("03/03", "14/03", "17/03"), date(2025, 3, 3)),
        (
            "journal.md",
            "Je raconte ici mon stage, qui a duré deux mois à partir de mai 2021.",
            ("03/05", "17/05"),
            date(2021, 5, 3),
        ),
        ("2020/journal.md", "Notes", ("3 février", "10 février", "17 février"), date(2020, 2, 3)),
    ],
)
def test_a_school_year_or_a_folder_gives_the_year(newcomer, name, title, days, first):
    newcomer.note(name, f"{title}\n\n" + "".join(f"## {day}\n\nSemis {rank}.\n\n" for rank, day in enumerate(days)))
    assert newcomer.notes.journal.weeks[1].start == first


def test_a_form_that_was_not_filled_in_is_a_week_with_no_notes(newcomer):
    for week, done in enumerate(["Semis.", "Semis.", "Semis.", "", ""], 1):
        newcomer.note(
            f"semaine_{week}.md", f"# Semaine {week}\n\nDates : JJ/MM\n\n## Objectifs\n\n{done}\n\n## Bilan\n"
        )
    assert (list(newcomer.notes.journal.weeks), newcomer.notes.journal.missing) == ([1, 2, 3], [4, 5])


def test_a_file_named_after_a_week_with_no_number_is_asked_about(student):
    student.note("Dernière_semaine.md", "Bonjour à tous. J'ai rangé la serre, et rendu les clés.")
    assert [doubt.place.source for doubt in student.notes.journal.doubts] == ["Dernière_semaine.md"]


def test_a_date_out_of_order_is_asked_about(newcomer):
    days = ("15/12/2022", "25/02/2023", "15/02/2023", "22/03/2023", "12/04/2023")
    newcomer.note("journal.md", "".join(f"# {day}\n\nTaille du rang {rank}.\n\n" for rank, day in enumerate(days)))
    assert {doubt.place.text for doubt in newcomer.notes.journal.doubts} & set(days[1:3])


def test_a_path_with_a_months_name_outweighs_a_title_that_was_copied(newcomer):
    for day, titled in ((2, 2), (9, 2), (16, 16)):
        newcomer.note(f"2018/Apr/{day}.md", f"# Week Beginning April {titled}, 2018\n\nI pruned row {day}.")
    assert [week.start.day for week in newcomer.notes.journal.weeks.values()] == [2, 9, 16]


def test_the_week_column_of_a_printed_table_wins_over_the_calendar(newcomer):
    rows = ["02.02.2023 1 Semis des tomates", "06.02.2023 2 Taille", "des rosiers", "20.02.2023 3 Greffe"]
    newcomer.note("journal.pdf", formats._pdf([("Date Semaine Activité", rows)]))
    assert list(newcomer.notes.journal.weeks) == [1, 2, 3] and "rosiers" in newcomer.notes.journal.weeks[2].text


def test_a_first_date_that_is_set_aside_does_not_start_the_count(newcomer):
    days = ("17/02/2025", "03/03/2025", "10/03/2025")
    newcomer.note("journal.md", "".join(f"# {day}\n\nTaille du rang {rank}.\n\n" for rank, day in enumerate(days)))
    newcomer.save("stage.toml", '[notes.semaines]\n"journal.md#17/02" = "aucune"')
    assert list(newcomer.notes.journal.weeks) == [1, 2]


def test_a_range_that_ends_on_a_monday_stops_before_that_week(newcomer):
    newcomer.note("journal.md", "# Du 03/03/2025 au 17/03/2025\n\nTaille.\n\n# Du 18/03/2025 au 21/03/2025\n\nGreffe.")
    assert ["Taille" in week.text for week in newcomer.notes.journal.weeks.values()] == [True, True, False]


def test_pictures_that_were_left_behind_are_warned_of(student):
    links = "![a](medias/serre.png) ![b](medias/serre.png) ![c](https://site.example/c.png) ![d](sonde.jpg)"
    student.note("semaine_4.md", f"# Semaine 4\n\nVoici. {links}")
    assert "qui manquent : 2, dont medias/serre.png" in student.run("weeks").err
