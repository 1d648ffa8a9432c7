from mlt_desk.party import FUND, JournalLine, LedgerLine
from mlt_desk.rules import new_party
from mlt_desk.storage import party_from_bytes
from mlt_desk.storage.format import RepeatedWriter


def test_each_backup_of_a_long_campaign_is_the_party_as_it_then_stands():
    writer, party = RepeatedWriter(), new_party("mlt")
    for count, word in ((2500, "Toll"), (2501, "Toll"), (2000, "Toll"), (2000, "Tax"), (3, "Tax")):
        party = party.evolve(
            journal=[JournalLine(text=f"{word} {n}", secret=n % 2 == 0) for n in range(count)],
            ledger=[LedgerLine(account=FUND, text=word, money=n) for n in range(count)],
        )
        assert party_from_bytes(writer.to_bytes(party)).model_dump() == party.model_dump()


def test_an_edit_made_while_a_backup_is_being_prepared_is_in_it():
    writer = RepeatedWriter()
    party = new_party("mlt").evolve(journal=[JournalLine(text=str(n)) for n in range(2500)])
    steps = writer.prepare(party)
    next(steps)
    edited = party.evolve(journal=(*party.journal[:1500], JournalLine(text="New")))
    writer.to_bytes(edited)
    assert len(list(steps)) == 2
    assert party_from_bytes(writer.to_bytes(edited)).journal == edited.journal
