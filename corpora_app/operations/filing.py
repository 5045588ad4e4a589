"""The analyst's decisions about chosen texts: whose they are, and which are in dispute."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath

from django.db.models import Case, Q, When

from analyst_portal.accounts.models import User
from analyst_portal.refusal import Refusal
from corpora_app import custody
from corpora_app.access import authorised
from corpora_app.models import Author, Collection, DisputedText, DisputeRule, Exhibit, Role, Text
from corpora_app.models.texts import TextQuerySet
from corpora_app.operations import labels
from corpora_app.operations.aliases import forgetting_aliases
from corpora_app.operations.naming import (
    authors_named,
    drop_empty_disputed_texts,
    new_disputed_texts,
)
from corpora_app.operations.rules import apply_rules, filed_as
from corpora_app.operations.versions import require_read
from corpora_app.queries.places import PLACE, described
from corpora_app.queries.rules import rules_of

MOST_SEPARATELY = 5000

_FOLDER_IN_DISPUTED = re.compile(r"(?:.*/)?disputed/[^/]+/(?!(?:.*/)?disputed/)", re.I)
_TOGETHER = "Its files were handed in together, in one folder."


def file_under(collection: Collection, user: User, texts: TextQuerySet, author: Author) -> None:
    with _logged(collection, user, texts, filed_as(author)):
        texts.update(
            exempt=_overrules(collection),
            role=author.role,
            author=author,
            mapped_to=author,
            disputed=None,
        )


def file_as_separate_writers(collection: Collection, user: User, texts: TextQuerySet) -> None:
    with _logged(collection, user, texts, "filed as reference writing, each by a different writer"):
        names = {
            pk: f"Writer of exhibit {exhibit}, text {position}"
            for pk, exhibit, position in _few(texts).values_list(
                "pk", "exhibit__number", "position"
            )
        }
        writers = authors_named(collection, Role.REFERENCE, names.values())
        texts.update(exempt=_overrules(collection), role=Role.REFERENCE, disputed=None)
        filed = [Text(pk=pk, author=writers[n], mapped_to=writers[n]) for pk, n in names.items()]
        Text.objects.bulk_update(filed, ["author", "mapped_to"], batch_size=200)


def file_as_source(collection: Collection, user: User, texts: TextQuerySet, name: str) -> None:
    with _logged(collection, user, texts, f"filed as the source “{name}”"):
        (source,) = authors_named(collection, Role.SOURCE, [name]).values()
        texts.update(exempt=True, role=Role.SOURCE, author=source, mapped_to=source, disputed=None)


def _overrules(collection: Collection) -> Case:
    """Filing a text makes an exception only of one that a rule was keeping from its author.

    Any other stays open to the rules, so that a dispute is not lost by filing a second chat.
    """
    by_rule = Q(disputed__in=list(rules_of(collection).values_list("disputed", flat=True)))
    by_rule |= Q(exempt=False, role="", mapped_to__isnull=False)
    return Case(When(by_rule | Q(exempt=True, author__isnull=False), then=True), default=False)


def dispute(
    collection: Collection, user: User, texts: TextQuerySet, name: str, reason: str
) -> DisputedText:
    """Group the texts as one disputed text. They stop being anyone's known writing."""
    change = f"grouped as the disputed text “{name}”. Reason: {reason.rstrip('.')}"
    with _logged(collection, user, texts, change):
        (group,) = new_disputed_texts(collection, [name], reason)
        texts.update(exempt=True, role=Role.DISPUTED, author=None, disputed=group)
    return group


def dispute_separately(collection: Collection, user: User, texts: TextQuerySet) -> None:
    with _logged(collection, user, texts, "put in dispute, each on its own"):
        names = dict(_few(texts).order_by("pk").values_list("pk", "name"))
        texts.update(exempt=True, role=Role.DISPUTED, author=None, disputed=None)
        drop_empty_disputed_texts(collection)
        groups = new_disputed_texts(collection, names.values())
        filed = [Text(pk=pk, disputed=group) for pk, group in zip(names, groups, strict=True)]
        Text.objects.bulk_update(filed, ["disputed"], batch_size=200)


def dispute_as_handed_in(collection: Collection, exhibits: Sequence[Exhibit]) -> None:
    """Make a disputed text of each unused file that came as one. The caller logs it.

    In a case's layout, the files of disputed/FOLDER/ make one between them.
    """
    whole = [
        exhibit
        for exhibit in exhibits
        if exhibit.role == Role.DISPUTED
        and 1 in (exhibit.text_count, exhibit.sender_count)
        and not exhibit.texts.live().exclude(role="").exists()
    ]
    alone, folders = [], defaultdict(list)
    for exhibit in whole:
        if folder := _FOLDER_IN_DISPUTED.match(exhibit.name):
            senders = exhibit.texts.live().filter(words__gt=0).values_list("sender", flat=True)
            folders[folder[0], senders.first() or ""].append(exhibit)
        else:
            alone.append(exhibit)
    names = [PurePosixPath(exhibit.name).name for exhibit in alone]
    for exhibit, group in zip(alone, new_disputed_texts(collection, names), strict=True):
        _dispute_whole([exhibit], group)
        if exhibit.text_count > 1:
            group.reason = f"Exhibit {exhibit.number} shows one phone or account name for them all."
            group.save(update_fields=["reason"])
    for (path, sender), together in folders.items():
        _dispute_whole(together, _group_of_folder(collection, path, sender))


def _dispute_whole(exhibits: list[Exhibit], group: DisputedText) -> None:
    texts = Text.objects.live().filter(exhibit__in=exhibits, exempt=False)
    texts.update(exempt=True, role=Role.DISPUTED, disputed=group)


def _group_of_folder(collection: Collection, path: str, sender: str) -> DisputedText:
    """A folder's files are read a few at a time, and the later ones join the first.

    Another sender's do not: they may be the replies.
    """
    begun = collection.disputed_texts.filter(
        reason=_TOGETHER, texts__exhibit__name__startswith=path
    )
    if sender:
        others = collection.texts.live().filter(words__gt=0, role=Role.DISPUTED)
        begun = begun.exclude(pk__in=others.exclude(sender__in=["", sender]).values("disputed"))
    return begun.first() or new_disputed_texts(collection, [PurePosixPath(path).name], _TOGETHER)[0]


def withdraw(collection: Collection, user: User, texts: TextQuerySet) -> None:
    """Keep the texts, but give them to no analysis."""
    with _logged(collection, user, texts, "taken out of use"):
        Exhibit.objects.filter(pk__in=texts.values("exhibit")).update(use_decided=True)
        # No rule would put these in dispute again, and they must not come back as known writing.
        texts.filter(role=Role.DISPUTED, disputed__rule=None).update(mapped_to=None)
        texts.update(exempt=True, role="", author=None, disputed=None)


def withdraw_disputed_text(collection: Collection, user: User, disputed: DisputedText) -> None:
    with authorised(collection, user):
        if DisputeRule.objects.filter(disputed=disputed).delete()[0]:
            custody.record_change(collection, user, f"Removed the rule of “{disputed}”.")
        if disputed.texts.live().exists():
            withdraw(collection, user, disputed.texts.live())
        drop_empty_disputed_texts(collection)
        apply_rules(collection, user)


def put_back(collection: Collection, user: User, texts: TextQuerySet) -> None:
    """Use texts again as they were mapped or handed in, or else ask whose they are."""
    with authorised(collection, user):
        if not texts.filter(role="").exists():
            raise Refusal("None of those texts is out of use.")
        release(collection, user, texts.filter(role=""), "released for use again")


def release(collection: Collection, user: User, unused: TextQuerySet, change: str) -> None:
    """Do what `put_back` does, under a lock that the caller holds."""
    with _recorded(collection, user, unused, change):
        exhibits = list(Exhibit.objects.filter(pk__in=unused.values("exhibit")))
        unused.update(exempt=False)
        dispute_as_handed_in(collection, exhibits)
        mapped = Text.objects.live().filter(exhibit__in=exhibits).exclude(mapped_to=None)
        unmapped = Exhibit.objects.filter(pk__in=[exhibit.pk for exhibit in exhibits])
        unmapped.exclude(pk__in=mapped.values("exhibit")).update(use_decided=False)


def label(collection: Collection, user: User, texts: TextQuerySet, name: str, value: str) -> None:
    """Set a label, or the genre or date; an empty value removes it."""
    name = labels.as_spelt(collection, name)
    with _logged(collection, user, texts, labels.in_words(name, value)):
        if name in labels.OF_TEXTS:
            texts.update(**{name: value})
        else:
            texts.update(labels=labels.Relabelled(name, value))


def require_one_sender(texts: TextQuerySet) -> None:
    senders = texts.filter(words__gt=0).exclude(sender="").values("sender").distinct().count()
    if senders > 1:
        raise Refusal(
            f"These texts come from {senders} senders, so nothing was changed. Filter by sender; "
            "or, if one person wrote them all, tick “Even if their senders differ”."
        )


def _few(texts: TextQuerySet) -> TextQuerySet:
    if texts.count() > MOST_SEPARATELY:
        raise Refusal(f"Choose at most {MOST_SEPARATELY:,} texts at a time for this.")
    return texts


@contextmanager
def _logged(collection: Collection, user: User, texts: TextQuerySet, change: str) -> Iterator[None]:
    with authorised(collection, user), _recorded(collection, user, texts, change):
        yield


@contextmanager
def _recorded(
    collection: Collection, user: User, texts: TextQuerySet, change: str
) -> Iterator[None]:
    require_read(texts)
    places = list(texts.values_list(*PLACE))
    if not places:
        raise Refusal("No text was chosen. Tick some, or widen the filter.")
    refiling = custody.Refiling(texts)
    with forgetting_aliases(texts):
        yield
    drop_empty_disputed_texts(collection)
    detail = f"{described(places)} {change}."
    custody.record_change(collection, user, detail, seals=refiling.seals())
    apply_rules(collection, user)
