"""Read a case from folders: disputed/FILE, candidates/AUTHOR/FILE, reference/ and sources/."""

import hashlib
import os
import shlex
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from msgspec import Struct, structs

from analyst_portal.refusal import Refusal
from analyst_portal.wording import listed
from attribution.commands.labels import read_labels
from attribution.commands.senders import chosen_sender, senders_in, strangers
from attribution.engine.material import Role, Text
from corpora_app import genres
from corpora_app.readers import archive, registry, unpacking
from corpora_app.readers.command import load
from corpora_app.readers.decoding import decode
from corpora_app.readers.mail.boilerplate import set_aside_repeats
from corpora_app.readers.neighbours import Neighbours
from corpora_app.readers.reading import Choices, NoMessages, Reading, ReadText

FOLDERS: dict[Role, str] = {
    "disputed": "disputed",
    "known": "candidates",
    "reference": "reference",
    "source": "sources",
}
_BY_AUTHOR = ("known", "reference")  # the roles whose files are in their authors' folders
_LAYOUT = "disputed/FILE and any of candidates/AUTHOR/FILE, reference/AUTHOR/FILE and sources/FILE"
_MOST_PROBLEMS = 10


class _File(Struct, frozen=True):
    path: str  # from the case's folder, as messages name it
    digest: str
    reading: Reading
    labels: dict[str, str]
    export: str  # the folder of the export that it is a part of, or else its own path


@dataclass
class CaseFolder:
    root: Path
    genres: Mapping[Role, str] = field(default_factory=dict)
    choices: Choices = field(default_factory=Choices)
    aliases: Sequence[tuple[str, str]] = ()  # a folder's name, and a sender who is that person
    notes: list[str] = field(default_factory=list, init=False)  # what the analyst should know
    _problems: list[str] = field(default_factory=list, init=False)
    _labels: dict[str, dict[str, str]] = field(default_factory=dict, init=False)

    def read(self, progress: Callable[[str, float], None] = lambda stage, done: None) -> list[Text]:
        """Return every text, or refuse with all the files that need attention."""
        try:
            owners = self._owners()
        except OSError as error:
            raise Refusal(f"{error.filename} cannot be opened: {error.strerror}.") from error
        files = (_printable(path) for _, _, paths in owners for path in paths)
        self._labels = read_labels(self.root, files)
        texts: list[Text] = []
        for done, (role, owner, paths) in enumerate(owners):
            progress("Reading the files", done / len(owners))
            beside = Neighbours({_printable(p): partial(_content, self.root, p) for p in paths})
            found = [file for path in paths for file in self._files(_printable(path), beside)]
            if role == "source":
                texts += self._sources(found)
            elif _is_reference_table(paths[0]):
                texts += (text for file in found for text in self._of_many_writers(file))
            else:
                own = list(self._written_by(owner, self._once(found)))
                if role in _BY_AUTHOR:
                    own = self._without_strangers(owner, own)
                else:
                    self._note_senders(owner, own)
                texts += self._texts(role, owner, own)
        self._check_namesakes(texts)
        if more := self._problems[_MOST_PROBLEMS:]:
            self._problems[_MOST_PROBLEMS:] = [f"And {len(more):,} more like these."]
        if self._problems:
            raise Refusal("\n".join(self._problems))
        self._note_copies(texts)
        return texts

    def _owners(self) -> list[tuple[Role, str, list[str]]]:
        """Return each author and disputed text, with the paths of its files."""
        self._check_layout()
        owners: list[tuple[Role, str, list[str]]] = []
        for role, folder in FOLDERS.items():
            for path, is_folder in self._entries(folder) if (self.root / folder).exists() else []:
                paths = list(self._files_in(path)) if is_folder else [path]
                if role in _BY_AUTHOR and not is_folder and unpacking.has_archive_ending(path):
                    remedy = (
                        f"Unpack it, or if one person wrote it all, move it to {folder}/AUTHOR/."
                    )
                    self._problem(path, remedy)
                elif role in _BY_AUTHOR and not is_folder and not _is_reference_table(path):
                    self._problem(path, f"Move it into its author's folder, {folder}/AUTHOR/.")
                elif not paths:
                    self._problem(path, "The folder is empty. Put texts in it, or remove it.")
                else:
                    owners.append((role, _printable(path.partition("/")[2]), paths))
        if not self._problems and not any(role == "disputed" for role, _, _ in owners):
            raise Refusal(
                f"There is no disputed text. Put the text whose author is in question in "
                f"{self.root / 'disputed'}."
            )
        return owners

    def _check_layout(self) -> None:
        if not self.root.is_dir():
            raise Refusal(f"{self.root} is not a folder. A case is a folder that holds {_LAYOUT}.")
        # Passing over a misnamed folder would quietly change what the text is compared with.
        stems = {"disput": "disputed", "question": "disputed", "candidate": "candidates"}
        stems |= {"known": "candidates", "suspect": "candidates", "refer": "reference"}
        stems |= {"source": "sources"}
        for entry in self.root.iterdir():
            for stem, folder in stems.items():
                absent = not (self.root / folder).exists()
                if absent and entry.is_dir() and entry.name.lower().startswith(stem):
                    raise Refusal(f"Rename {entry} to {folder}. A case holds {_LAYOUT}.")

    def _entries(self, folder: str) -> list[tuple[str, bool]]:
        with os.scandir(self.root / folder) as entries:
            found = [(f"{folder}/{entry.name}", entry.is_dir()) for entry in entries]
        return sorted(
            (path, is_folder)
            for path, is_folder in found
            if not archive.is_clutter(path + "/" * is_folder) and "/." not in path
        )

    def _files_in(self, folder: str) -> Iterator[str]:
        for path, is_folder in self._entries(folder):
            yield from self._files_in(path) if is_folder else [path]

    def _files(self, name: str, beside: Neighbours) -> Iterator[_File]:
        """Read a file, or each file in an archive."""
        if name in beside.extras:
            self._note_extra(name, beside)
            return
        try:
            data = beside.files[name]()
        except Refusal as refusal:
            self._problems.append(str(refusal))
            return
        labels = self._labels.get(name, {})
        for member in unpacking.walk(data, name):
            neighbours = beside if member.path == name else member.neighbours
            if member.refusal:
                self._problems.append(_printable(member.refusal))
            elif member.path in neighbours.extras:
                self._note_extra(member.path, neighbours)
            elif file := self._file(member, neighbours, labels):
                yield file

    def _note_extra(self, name: str, neighbours: Neighbours) -> None:
        note = f"{_printable(neighbours.extras[name])}: Only the export's messages were read."
        if note not in self.notes[-1:]:
            self.notes.append(note)

    def _file(
        self, member: unpacking.Member, neighbours: Neighbours, labels: dict[str, str]
    ) -> _File | None:
        name, export = _printable(member.path), neighbours.export_of(member.path)
        choices = structs.replace(self.choices, is_source=name.startswith(f"{FOLDERS['source']}/"))
        try:
            reading = registry.read(member.data, member.path, choices, neighbours)
        except Refusal as refusal:
            if not (export and isinstance(refusal, NoMessages)):
                self._problem(name, str(refusal).removeprefix(f"{member.path}: "))
            return None
        self.notes += [f"{name}: {note}" for note in reading.notes]
        if reading.date_order_unknown:
            self.notes.append(f"{name}: Its dates can be read two ways. Give --date-order.")
        digest = hashlib.sha256(member.data).hexdigest()
        return _File(name, digest, reading, labels, _printable(export or name))

    def _once(self, files: list[_File]) -> list[_File]:
        """Keep one of a writer's identical files, as the portal does."""
        first: dict[str, _File] = {}
        for file in files:
            if (kept := first.setdefault(file.digest, file)) is not file:
                self.notes.append(
                    f"{file.path}: It is the same file as {kept.path}, and counts once."
                )
        return list(first.values())

    def _written_by(self, owner: str, files: list[_File]) -> Iterator[_File]:
        """Of several senders, keep the one whom the folder names. An export's parts go together."""
        exports = defaultdict(list)
        for file in files:
            exports[file.export].append(file)
        for name, parts in exports.items():
            try:
                sender = chosen_sender(self._names(owner), [file.reading for file in parts])
            except Refusal as refusal:
                self._problem(name, str(refusal))
                continue
            if sender:
                self.notes.append(f"{name}: Only the messages of {sender} are used.")
            yield from (_only(file, sender) if sender else file for file in parts)

    def _names(self, owner: str) -> set[str]:
        aliases = (alias for name, alias in self.aliases if name.casefold() == owner.casefold())
        return {name.casefold() for name in (owner, *aliases)}

    def _without_strangers(self, owner: str, files: list[_File]) -> list[_File]:
        """The portal uses nothing of a doubtful sender's until it is told who they are."""
        doubtful = strangers(owner, self._names(owner), senders_in([f.reading for f in files]))
        kept, left_out = [], defaultdict(list)
        for file in files:
            if found := doubtful & senders_in([file.reading]):
                left_out[min(found)].append(file.path)
            else:
                kept.append(file)
        for sender, paths in left_out.items():
            name = _printable(sender)
            (self.notes if kept else self._problems).append(
                f"{listed(paths, 3)}: Not used, since nothing shows that the sender, {name}, is "
                f"{owner}. If so, give --alias {shlex.quote(owner)} {shlex.quote(name)}."
            )
        return kept

    def _note_senders(self, disputed: str, files: list[_File]) -> None:
        if len(senders := senders_in([file.reading for file in files]) - {""}) > 1:
            names = listed(sorted(map(_printable, senders)), 5)
            self.notes.append(
                f"disputed/{disputed}: It is taken as one person's writing, but has several "
                f"senders ({names}). Move out any file that is someone else's."
            )

    def _texts(self, role: Role, owner: str, files: list[_File]) -> list[Text]:
        mail = [
            text for file in files if file.reading.genre == "e-mail" for text in file.reading.texts
        ]
        unsigned = iter(set_aside_repeats(mail) if mail else [])
        texts = []
        for file in files:
            for number, text in enumerate(file.reading.texts, start=1):
                own = next(unsigned) if file.reading.genre == "e-mail" else text
                if own.text:
                    texts.append(self._text(role, owner, file, own, number))
        if files and not texts:
            self._problem(files[0].path, "It holds only wording that its sender always repeats.")
        return texts

    def _sources(self, files: list[_File]) -> Iterator[Text]:
        """Each file is one source, whoever wrote or speaks in it."""
        for file in files:
            for number, text in enumerate(file.reading.texts, start=1):
                if text.text:
                    yield self._text("source", file.path.partition("/")[2], file, text, number)

    def _of_many_writers(self, table: _File) -> Iterator[Text]:
        rows = [(n, text) for n, text in enumerate(table.reading.texts, start=1) if text.text]
        if not all(text.sender for _, text in rows):
            remedy = "Name each row's writer in a column “author”, or move it to reference/AUTHOR/."
            self._problem(table.path, remedy)
        return (self._text("reference", text.sender or "", table, text, n) for n, text in rows)

    def _text(self, role: Role, owner: str, file: _File, text: ReadText, number: int) -> Text:
        name = file.path.split("/", 1)[1]
        return Text(
            name=name if len(file.reading.texts) == 1 else f"{name} #{number}",
            role=role,
            owner=owner,
            body=text.text,
            genre=genres.resolve(file.reading.genre, self.genres.get(role, "")),
            date=text.date or "",
            thread=text.thread,
            labels=file.labels | text.labels,
            exhibit=file.digest,
        )

    def _check_namesakes(self, texts: list[Text]) -> None:
        """One table's w1 need not be another's, though an address is one person's everywhere."""
        first: dict[str, str] = {}
        shared = defaultdict(set)
        for text in texts:
            if text.role == "reference" and "@" not in text.owner:
                place = text.name.partition("/")[0].rsplit(" #", 1)[0]
                if first.setdefault(text.owner, place) != place:
                    shared[first[text.owner], place].add(_printable(text.owner))
        for (earlier, later), names in shared.items():
            self._problem(
                f"reference/{later}",
                f"It shares writers' names with reference/{earlier} ({listed(sorted(names), 5)}). "
                "If they are the same people, join the two. If not, rename them in one.",
            )

    def _note_copies(self, texts: list[Text]) -> None:
        # One chat may rightly give one sender's messages as disputed and another's as known.
        known = {(t.exhibit, t.date, t.body): t for t in texts if t.role in _BY_AUTHOR}
        for text in {text.exhibit: text for text in texts if text.role == "disputed"}.values():
            if copy := known.get((text.exhibit, text.date, text.body)):
                self.notes.append(
                    f"disputed/{text.name} is the same file as {FOLDERS[copy.role]}/{copy.name}, "
                    "so their likeness proves nothing. Remove one of the two."
                )

    def _problem(self, path: str, message: str) -> None:
        self._problems.append(f"{_printable(path)}: {message}")


def recorded_grounds(root: Path) -> str:
    """Return the grounds on which the case's author is taken to be one of its candidates."""
    name = "closed-list.txt"
    return decode(_content(root, name)) if (root / name).exists() else ""


def _content(root: Path, name: str) -> bytes:
    path = f"{root}/{name}"  # making a Path takes as long as reading a small file
    if not os.path.isfile(path):  # noqa: PTH113
        raise Refusal(f"{_printable(name)}: It is a broken link, or no ordinary file. Replace it.")
    return load(path)


def _is_reference_table(path: str) -> bool:
    return path.rpartition("/")[0] == FOLDERS["reference"] and path.lower().endswith(".csv")


def _only(file: _File, sender: str) -> _File:
    """Others' messages are emptied, so that the rest keep their numbers."""
    texts = [text if text.sender == sender else ReadText("") for text in file.reading.texts]
    return structs.replace(file, reading=structs.replace(file.reading, texts=texts))


def _printable(name: str) -> str:
    """Return a file's name as it would be typed, without bytes that a terminal might obey."""
    if name.isascii() and name.isprintable():
        return name
    composed = unicodedata.normalize("NFC", name)
    unsafe = ("Cc", "Cs")
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in unsafe else c for c in composed)
