import pytest
from django.db import IntegrityError, connection, transaction

from corpora_app import custody
from corpora_app.intake import Incoming, storing, take_in
from corpora_app.operations.authors import name_candidates, remove
from corpora_app.operations.filing import put_back, withdraw
from corpora_app.queries.open_questions import open_questions
from tests.cases import PHONE, analysed, chat, upload
from tests.corpora_app.readers.files import eml, mbox, zipped

BOB = "Bob Hale <bob@example.org>"


def actions(case):
    return [question.action for question in open_questions(case)]


def test_a_chat_handed_in_as_one_persons_is_nobodys_until_mapped(empty_case, analyst):
    upload(empty_case, analyst, {"chat.txt": PHONE}, author="Jo")
    assert (analysed(empty_case), actions(empty_case)) == ([], ["Map senders"])


def test_mail_from_one_sender_is_filed_as_handed_in(empty_case, analyst):
    upload(empty_case, analyst, {"1.eml": eml("First."), "2.eml": eml("Second.")}, author="Ann")
    assert analysed(empty_case) == [("known", "Ann", "First."), ("known", "Ann", "Second.")]
    assert empty_case.authors.get().aliases == ["Ann Vale <ann@example.org>"]


def test_someone_elses_mail_in_an_authors_folder_is_not_counted(empty_case, analyst):
    files = {"1.eml": eml("Mine."), "2.eml": eml("A reply.", From=BOB)}
    upload(empty_case, analyst, files, author="Ann Vale")
    assert analysed(empty_case) == [("known", "Ann Vale", "Mine.")]
    assert actions(empty_case) == ["Map senders"]


def test_a_new_address_is_asked_about(empty_case, analyst):
    upload(empty_case, analyst, {"1.eml": eml("Mine.")}, author="Ann")
    upload(empty_case, analyst, {"2.eml": eml("Whose?", From=BOB)}, author="Ann")
    assert analysed(empty_case) == [("known", "Ann", "Mine.")]


def test_mail_from_another_candidate_is_asked_about(empty_case, analyst):
    name_candidates(empty_case, analyst, ["Bob Hale"])
    upload(empty_case, analyst, {"1.eml": eml("Whose?", From=BOB)}, author="Ann")
    assert (analysed(empty_case), actions(empty_case)) == ([], ["Map senders"])


def test_a_reference_mailbox_is_split_by_sender_without_the_candidates(empty_case, analyst):
    name_candidates(empty_case, analyst, ["Ann Vale"])
    upload(
        empty_case, analyst, {"m.mbox": mbox(eml("Ann's."), eml("Bob's.", From=BOB))}, "reference"
    )
    assert analysed(empty_case) == [("reference", "Bob Hale", "Bob's.")]


def test_loose_reference_files_are_not_assumed_to_have_different_writers(empty_case, analyst):
    upload(empty_case, analyst, {"a.txt": "One.", "b.txt": "Two."}, "reference")
    assert (analysed(empty_case), actions(empty_case)) == ([], ["File the texts"])


def test_one_senders_disputed_messages_are_one_disputed_text(empty_case, analyst):
    messages = chat(*[("13/03/2024", f"09:0{n}", "X", f"threat {n}") for n in range(3)])
    upload(empty_case, analyst, {"t.txt": messages}, "disputed")
    assert {owner for _, owner, _ in analysed(empty_case)} == {"t.txt"}
    assert "one phone or account name" in empty_case.disputed_texts.get().reason


def test_a_table_of_anonymous_texts_is_not_taken_for_one_hand(empty_case, analyst):
    table = "id,text\n1,The first of the letters.\n2,The second of the letters.\n"
    upload(empty_case, analyst, {"t.csv": table}, "disputed")
    assert (analysed(empty_case), actions(empty_case)) == ([], ["File the texts"])


def test_disputed_files_of_one_name_stay_apart(empty_case, analyst):
    upload(empty_case, analyst, {"a/note.txt": "One.", "b/note.txt": "Two."}, "disputed")
    assert [owner for _, owner, _ in analysed(empty_case)] == ["note.txt", "note.txt (2)"]


def test_the_owners_of_two_phones_are_two_writers(empty_case, analyst):
    backup = '<smses><sms address="1" date="1700000000000" type="2" body="{}"/></smses>'
    phones = {"a.xml": backup.format("cu l8r"), "b.xml": backup.format("See you.")}
    upload(empty_case, analyst, phones, "reference")
    assert analysed(empty_case) == [
        ("reference", "Phone owner (exhibit 1)", "cu l8r"),
        ("reference", "Phone owner (exhibit 2)", "See you."),
    ]


def test_a_flat_zip_is_asked_about_unless_each_author_has_one(empty_case, analyst):
    upload(empty_case, analyst, {"letters.zip": zipped({"a.txt": "One.", "b.txt": "Two."})})
    assert analysed(empty_case) == []
    assert "Who wrote letters.zip/a.txt" in open_questions(empty_case)[0].text
    each = {f"{name}.zip": zipped({"a.txt": f"By {name}."}) for name in ("Ann", "Bo")}
    upload(empty_case, analyst, each)
    assert analysed(empty_case) == [("known", "Ann", "By Ann."), ("known", "Bo", "By Bo.")]


@pytest.mark.parametrize(
    ("role", "author"), [("known", "Ann Vale"), ("known", "Hale"), ("reference", "w1")]
)
def test_a_strangers_only_email_in_a_folder_is_asked_about(empty_case, analyst, role, author):
    files = {"a.txt": "Her letter.", "b.eml": eml("His mail.", From=BOB)}
    upload(empty_case, analyst, files, role, author)
    assert analysed(empty_case) == [(role, author, "Her letter.")]
    assert (empty_case.authors.get().aliases, actions(empty_case)) == ([], ["Map senders"])


@pytest.mark.parametrize(
    ("role", "author", "sender"),
    [
        ("known", "Hale, Bob", BOB),
        ("known", "Bob Hale", "bob.hale@example.org"),
        ("reference", "w1", BOB),
    ],
)
def test_mail_that_can_only_be_the_folders_authors_is_filed(
    empty_case, analyst, role, author, sender
):
    upload(empty_case, analyst, {"b.eml": eml("His mail.", From=sender)}, role, author)
    assert analysed(empty_case) == [(role, author, "His mail.")]


def test_an_author_who_is_removed_during_storing_gets_no_text(empty_case, analyst, monkeypatch):
    save = storing.save_new_texts

    def remove_then_save(*arguments):
        remove(empty_case, analyst, list(empty_case.authors.all()))
        return save(*arguments)

    monkeypatch.setattr(storing, "save_new_texts", remove_then_save)
    upload(empty_case, analyst, {"a.txt": "Words."}, author="Ann")
    assert (analysed(empty_case), actions(empty_case)) == ([], ["File the texts"])
    assert custody.verify(empty_case).ok


@pytest.mark.parametrize("key", ["author_id", "disputed_id", "mapped_to_id"])
def test_the_database_refuses_a_text_filed_under_nothing(empty_case, analyst, key):
    upload(empty_case, analyst, {"a.txt": "Words."}, author="Ann")
    with pytest.raises(IntegrityError), transaction.atomic():
        empty_case.texts.update(**{key: 999_999})
        connection.check_constraints()


def test_a_folder_or_zip_in_disputed_is_one_disputed_text(empty_case, analyst):
    files = {
        "case/candidates/Ann/a.txt": b"Hers.",
        "case/disputed/letter.txt": b"Alone.",
        "case/disputed/notes/1.txt": b"One.",
        "case/disputed/notes/later/2.txt": b"Two.",
        "case/disputed/cards.zip": zipped({"3.txt": "Three.", "4.txt": "Four."}),
    }
    take_in(empty_case, analyst, [Incoming(*file) for file in files.items()])
    expected = [
        ("disputed", "cards.zip", "Four."),
        ("disputed", "cards.zip", "Three."),
        ("disputed", "letter.txt", "Alone."),
        ("disputed", "notes", "One."),
        ("disputed", "notes", "Two."),
        ("known", "Ann", "Hers."),
    ]
    assert sorted(analysed(empty_case)) == expected
    one = empty_case.texts.filter(name="1.txt")
    withdraw(empty_case, analyst, one)
    put_back(empty_case, analyst, one)
    assert sorted(analysed(empty_case)) == expected
    assert custody.verify(empty_case).ok


def test_a_reply_in_a_disputed_folder_is_not_pooled_with_the_threats(empty_case, analyst):
    files = {"1.eml": eml("Pay."), "2.eml": eml("Never.", From=BOB), "3.eml": eml("Pay now.")}
    upload(empty_case, analyst, {f"disputed/mail/{n}": c for n, c in files.items()}, "disputed")
    assert [text[1:] for text in analysed(empty_case)] == [
        ("mail", "Pay now."),
        ("mail", "Pay."),
        ("mail (2)", "Never."),
    ]
