from io import BytesIO
from random import Random

import pytest
from pypdf import PdfReader

from mlt_desk.exchange.reports import report_file
from mlt_desk.procedures.report import with_report_made
from mlt_desk.rules import sample_party
from tests.harness import Company
from tests.secrets import with_any_secrets


def markdown(party, **options):
    return report_file(party, ".md", **options)[0].decode()


def test_a_report_has_what_happened_since_the_last_one_with_the_accounts():
    company = Company().add("Kleon", level=3, money="500").add("Bato", "Kleon")
    company.do("spend", amount="100", why="A bribe")
    company.do("wait", days=10)
    company = Company(party=with_report_made(company.game.party))
    company.do("receive", amount="40", why="A *reward*")
    company.do("wait", days=20, pay="yes")
    company.do("calamity", "Bato", reason="Betrayed", roll="no")
    text = markdown(company.game.party)
    assert "11 Dios, 300 BC to 1 Apellaios, 300 BC · 20 days" in text
    assert "| Kleon | 400 dr | 40 dr | 125 dr | 315 dr |" in text
    assert r"| Kleon | A \*reward\* | +40 dr |" in text
    assert "bribe" not in text
    assert "Betrayed" not in text
    assert "bribe" in markdown(company.game.party, whole=True)
    pdf = PdfReader(BytesIO(report_file(company.game.party, ".pdf")[0]))
    assert "Wages of Bato" in pdf.pages[0].extract_text()
    assert not pdf.attachments


@pytest.mark.parametrize("ruleset", ["mlt", "acks", "tartary", "dreadful"])
def test_two_parties_that_differ_only_in_secrets_give_the_same_reports(ruleset):
    company = Company(party=sample_party(ruleset))
    company.do("wait", days=3)
    reports = []
    for seed in (1, 2, 3):
        secretive = Company(
            party=with_report_made(with_any_secrets(company.game.party, Random(seed)))
        )
        secretive.do("remind", text=f"Plot {seed}", days=seed)
        secretive.do("wait", days=70)
        party = secretive.game.party
        reports.append(
            [
                report_file(party, kind, whole=whole)
                for kind in (".md", ".pdf")
                for whole in (False, True)
            ]
        )
    assert reports[0] == reports[1] == reports[2]
