import pytest

from aggviz.forecasts.example import example_csv
from aggviz.forecasts.findings import forecast_findings, headline
from aggviz.forecasts.sections.monitor import monitor_section
from aggviz.report.as_html import as_html
from tests.findings import clean_text
from tests.forecasts.samples import audit_of, audit_of_bytes, panel


@pytest.mark.parametrize(
    ("rows", "phrase"),
    [
        (panel("c", "negation", [[0.4, 0.6]]), "These forecasts fit together."),
        (panel("c", "negation", [[0.4, 0.6]] * 2, [1, 0]), "incoherent 0% of the time"),
        (panel("c", "negation", [[0.9, 0.9], [0.5, 0.5]]), "Once those are repaired, the forecasts fit together"),
        (
            panel("c", "negation", [[0.9, 0.9], [0.5, 0.5]]),
            "50% of the forecasts contradict themselves, all of them from “f0”",
        ),
        (panel("c", "negation", [[0.9, 0.9]], [1, 1]), "These answers cannot all be right"),
        (panel("c", "negation", [[0.9, 0.9]], [1, 1]), "seems to hurt under negation"),
        (panel("c", "same", [[0.1, 0.1], [0.9, 0.9]], [1, 1]), "The prediction covers"),
        (panel("c", "q0 -> q1 -> q2", [[0.5, 0.4, 0.7]]), "a chain of arrows may not say what you meant"),
        (panel("c", "negation", [[0.9, 0.9], [0.1, 0.6]]), "after a repair of each forecaster’s own answers"),
        (panel("c", "negation", [[0.9, 0.9], [0.1, 0.6]]), "The gate judges a panel’s answers as given"),
        (panel("c", "negation", [[0.9, 0.9], [0.1, 0.6]]), "(mean), 0.177 (worst routing)"),
        (panel("c", "negation", [[0.4, 0.9]]) * 2, "averaged: this applies to 2 forecasts"),
    ],
)
def test_a_table_of_one_clique_is_reported(rows, phrase):
    assert phrase in clean_text(forecast_findings(audit_of(*rows), "table.csv"))


def test_the_example_has_every_section_with_a_chart():
    findings = forecast_findings(audit_of_bytes(example_csv()), "example")
    assert "Regret" in clean_text(findings)
    assert [section.title for section in findings.sections if not section.charts] == ["Worst cliques", "Who and what"]


def test_an_alarm_names_its_clique():
    rows = [row for clique in "abcde" for row in panel(clique, "negation", [[1, 1]]) * 50]
    assert monitor_section(audit_of(*rows), 0.05).sentences[0].startswith("Alarm at clique 2, “b”")


def test_names_stay_text_in_the_report():
    page = as_html(forecast_findings(audit_of(*panel("<img src=x>", "negation", [[0.9, 0.9], [0.1, 0.6]])), "t"))
    assert "<img src=x>" not in page
    assert "&lt;img src=x&gt;" in page


@pytest.mark.parametrize(
    ("whole", "opening", "cause"),
    [(9, "These forecasts fit", "2 of the 20 rows."), (8, "No overall figure", "2 of the 18 rows (11%)")],
)
def test_the_headline_counts_the_rows_left_out_and_gives_no_figure_past_a_tenth(whole, opening, cause):
    rows = [row for clique in range(whole) for row in panel(clique, "negation", [[0.4, 0.6]])]
    sentence = headline(audit_of(*rows, *panel("gap", "negation", [[0.4, ""]])))
    assert sentence.startswith(opening)
    assert cause in sentence


def test_published_figures_are_for_the_same_bets_and_carry_their_caveat():
    sections = forecast_findings(audit_of_bytes(example_csv()), "example").sections
    captions = [listing.caption for section in sections for listing in section.listings]
    for figure in ("1.069", "0.168"):
        (caption,) = (caption for caption in captions if figure in caption)
        assert "mid-tier panel" in caption
    assert "0.115" not in "".join(captions)


def test_regret_has_no_interval_and_says_why():
    sections = forecast_findings(audit_of_bytes(example_csv()), "example").sections
    outcomes = next(section for section in sections if section.title == "Outcomes")
    brier, regret = (" ".join(cell for row in listing.rows for cell in row[1:]) for listing in outcomes.listings)
    assert " to " in brier
    assert " to " not in regret
    assert "no interval would be reliable" in outcomes.sentences[-1]
