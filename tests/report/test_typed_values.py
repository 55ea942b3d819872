"""Figures, dates and texts, as a student types them."""

from datetime import date

import pytest

from AgentReact.report.dates import period
from AgentReact.report.plan.sections import parse_plan
from RAG.language.terms import terms
from RAG.weeks.bounds import Bounds
from RAG.workspace.stage import Stage, read_stage, update_stage


@pytest.mark.parametrize(("field", "words"), [("1 200 mots", 1200), ("800 Mots", 800), ("2 pages", 0), ("3D", 0)])
def test_a_field_of_the_plan_that_starts_with_a_figure_is_no_week(field, words):
    (section,) = parse_plan(f"Mission | semaines 3-5 | {field}")
    assert (section.weeks, section.words) == ((3, 4, 5), words)


def test_a_first_day_takes_its_year_from_the_last():
    stage = Stage(stage={"debut": "3 novembre", "fin": "27 février 2026"})
    assert Bounds.of(stage) == Bounds(date(2025, 11, 3), date(2026, 2, 27))


def test_large_figures_stay_apart_and_none_raises():
    assert terms("1 234 567") != terms("1 234 571") and terms("Seuil 0,0001^-99")


def test_a_long_text_in_the_settings_is_left_as_typed(student):
    student.save("stage.toml", '[stage]\ntitre = """Arroser\nDurée = 3 mois"""')
    update_stage(student.workspace.stage, "stage", "ecole", "IUT")
    assert read_stage(student.workspace.stage).stage.titre == "Arroser\nDurée = 3 mois"


def test_a_fact_that_ends_another_is_kept(student):
    student.run(answers=["/note 12 sondes étaient en panne.", "/note 2 sondes étaient en panne."])
    assert student.read("complements.md").count("sondes étaient en panne") == 2


def test_a_last_day_with_no_year_is_not_given_the_firsts():
    assert period({"debut": "3 novembre 2025", "fin": "27 février"}, "fr") == ["3 novembre 2025", "27 février"]


@pytest.mark.parametrize("field", ["semaines 3-5.", "semaines 3 à 5 (mars)", "S3-S5", "3-5"])
def test_weeks_may_be_followed_by_other_words(field):
    assert parse_plan(f"Mission | {field}")[0].weeks == (3, 4, 5)
