"""What Word is given for a formula, by the rules of ISO 29500."""

import pytest
from lxml import etree

from AgentReact.publish.back.reading.formulas import latex
from AgentReact.publish.docx.equations import as_word
from AgentReact.publish.formulas import as_mathml

FORMULAS = {
    r"\bar{x} + \vec{v} + \hat{y}": "count(//m:acc) = 3 and not(//m:groupChr | //m:limUpp)",
    r"\overline{AB}": "//m:bar/m:barPr/m:pos/@m:val = 'top'",
    r"^{14}C": "//m:sSup/m:sup//m:t = '14'",
    r"\sum_i x_i = 1": "//m:nary[m:naryPr/m:supHide]/m:e/m:sSub and /m:oMath/m:r/m:t = '='",
    r"\int_0^1 f(x)\,dx": "//m:nary//m:limLoc/@m:val = 'subSup' and //m:t = '\u2009'",
    r"\binom{n}{k}": "//m:d/m:e/m:f/m:fPr/m:type/@m:val = 'noBar'",
    r"\left(\frac{a}{b} + 1\right)^2": "//m:sSup/m:e/m:d/m:e/m:f",
    r"\sqrt{y} + \sqrt[3]{z}": "count(//m:rad) = 2 and count(//m:degHide) = 1",
    r"\underbrace{a + b}_{n}": "//m:groupChr/m:groupChrPr/m:vertJc",
    r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}": "count(//m:d//m:mr) = 2",
    r"\lim_{n \to \infty} u_n = 3,5 \text{ litres}": "//m:r[m:rPr/m:nor]/m:t = '3,5'",
}


def holds(formula, condition):
    root = etree.fromstring(etree.tostring(as_word(as_mathml(formula))))
    return root.xpath(f"boolean({condition})", namespaces={"m": root.nsmap["m"]})


@pytest.mark.parametrize(("formula", "condition"), FORMULAS.items())
def test_each_construct_has_its_own_element_and_no_empty_argument(formula, condition):
    assert holds(formula, condition)
    assert not holds(formula, "//m:e[not(*)] | //m:sSub/m:sub[not(*)] | //m:sSup/m:sup[not(*)]")


@pytest.mark.parametrize("formula", FORMULAS)
def test_what_comes_back_from_word_can_be_laid_out_again(formula):
    assert as_mathml(latex(as_word(as_mathml(formula))))


def test_a_printed_brace_needs_no_twin():
    assert as_mathml(r"f(x) = \left\{ x \right.") and not as_mathml(r"\frac{a}{b")
