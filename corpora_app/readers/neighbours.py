"""Exports that arrive as many files: which hold the messages, and which only come with them."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import Any, NamedTuple, TypeVar

from analyst_portal.refusal import Refusal
from corpora_app.readers.decoding import decode
from corpora_app.readers.safe_json import parse_json

T = TypeVar("T")


class _Layout(NamedTuple):
    """Regular expressions for paths, from the export's own folder."""

    parts: str  # the files of messages, with their endings spelt out in small letters
    extras: str = ""  # attachments, settings and lists of members
    sign: str = ""  # a file that must be there, where the parts' names are too common to tell


_DAY = r"\d{4}-\d\d-\d\d\.json"
_META = r"message_\d+\.(?:json|html)"
_META_MEDIA = r"(?:photos|videos|audio|gifs|files)/.+"
_META_BOXES = "inbox|archived_threads|filtered_threads|message_requests|e2ee_cutover"
_LAYOUTS = (
    # Slack
    _Layout(rf"[^/]+/{_DAY}", r"(?:[^/]+/)?[^/]+\.json|__uploads/.+", r"(?:org_)?users\.json"),
    _Layout(_DAY, r"(?:users|channels)\.json", r"users\.json"),
    _Layout(rf"(?:[^/]+/)?{_DAY}", r"channels\.json"),
    # Messenger and Instagram: a whole download, one conversation, and secure storage
    _Layout(
        rf"(?:your_\w+_activity/)?(?:messages/)?(?:{_META_BOXES})/[^/]+/{_META}",
        rf"(?:your_\w+|messages|{_META_BOXES}|\w+_information|apps_and_websites\w*|connections"
        r"|preferences|media|files)/.+|(?:start_here|index)\.html",
    ),
    _Layout(_META, _META_MEDIA),
    _Layout(r"[^/]+_\d+\.json", "media/.+", "media/.+"),
    # Google Chat, whose other folders are named in the account's language
    _Layout(
        r"(?:Takeout/)?Google Chat/[^/]+/[^/]+/messages\.json",
        r"(?:Takeout/)?(?:Google Chat/.+|[^/]+\.html)",
    ),
    _Layout(r"messages\.json", r"group_info\.json|File-[^/]+", r"group_info\.json"),
    # Teams and Skype
    _Layout(r"messages\.json", r"(?:endpoints|invites)\.json|media/.+", r"endpoints\.json"),
    # Discord: an account's data package, and DiscordChatExporter
    _Layout(
        r"[Mm]essages/c?\d+/messages\.(?:json|csv)",
        r"(?i:messages|account|activit\w+|ads|servers|programs|support_tickets)/.+|README\.txt",
    ),
    _Layout(r"[^/]+ \[\d{15,20}\][^/]*\.(?:json|html|txt|csv)", r"[^/]+_Files/.+"),
    # X
    _Layout(
        r"(?:data/)?(?:tweets?|deleted-tweets?|direct-messages?(?:-group)?)(?:-part\d+)?\.js",
        r"(?:data|assets)/.+|[^/]+\.js|Your archive\.html",
    ),
    # Reddit
    _Layout(
        r"(?:comments|posts|messages|messages_archive|chat_history)\.csv",
        r"[a-z_]+\.csv",
        r"(?:checkfile|statistics|comment_headers)\.csv",
    ),
    # Telegram
    _Layout(
        r"result\.json|(?:chats/chat_\d+/)?messages\d*\.html",
        r"(?:chats|photos|files|stickers|contacts|profile_pictures|lists|css|js|images"
        r"|(?:round_)?video_\w+|voice_messages)/.+|export_results\.html",
    ),
    # signal-export writes each conversation up to three times over.
    _Layout(
        r"[^/]+/(?:chat|index)\.md",
        r"[^/]+/(?:data\.json|index\.html|media/.+)|style\.css|exported_stickers/.+",
        r"style\.css",
    ),
    _Layout(r"chat\.md", r"data\.json|index\.html|media/.+", r"data\.json|index\.html"),
    # imessage-exporter
    _Layout(r"[^/]+\.(?:txt|html)", "attachments/.+", r"orphaned\.(?:txt|html)"),
    # A Concordance load file, with each document's text in a file of its own
    _Layout(
        r"(?i:(?:data/)?[^/]+\.dat)",
        r"(?i:(?:[^/]+/)?(?:text|natives?|images?)/.+|(?:data/)?[^/]+\.(?:opt|lfp))",
        r"(?i:(?:[^/]+/)?text/.+\.txt)",
    ),
)
_DEEPEST = 12  # folders between an export's own and any of its files


class Neighbours:
    """Files that arrived together, each with a function that loads it."""

    def __init__(self, files: Mapping[str, Callable[[], bytes]]) -> None:
        self.files = files
        self._converted: dict[str, Any] = {}

    def export_of(self, path: str) -> str | None:
        """Return the folder of the export that a file belongs to, which is "" at the top."""
        return self.parts.get(path, self.extras.get(path))

    def is_one_export(self) -> bool:
        folders = set(map(self.export_of, self.files))
        return len(self.files) > 1 and len(folders) == 1 and None not in folders

    @property
    def parts(self) -> dict[str, str]:
        return self._exports[0]

    @property
    def extras(self) -> dict[str, str]:
        return self._exports[1]

    @cached_property
    def _exports(self) -> tuple[dict[str, str], dict[str, str]]:
        parts: dict[str, str] = {}
        extras: dict[str, str] = {}
        endings = frozenset([path.rpartition(".")[2].lower() for path in self.files])
        listing = "\n".join([path for path in self.files if "\n" not in path])
        if not any(_matching(listing, _hint(endings))):
            return parts, extras
        for layout in _LAYOUTS:
            signed = {
                folder
                for _, path in _matching(listing, layout.sign)
                for folder in _folders_above(path)
                if re.fullmatch(layout.sign, path[len(folder) :])
            }
            if layout.sign and not signed:
                continue
            found = {
                path: folder
                for folder, path in _matching(listing, layout.parts)
                if path not in parts and (folder in signed or not layout.sign)
            }
            parts |= found
            if folders := set(found.values()):
                pattern = re.compile(layout.extras)
                for path in self.files:
                    for folder in folders.intersection(_folders_above(path)):
                        if pattern.fullmatch(path, len(folder)):
                            extras.setdefault(path, folder)
        return parts, {path: folder for path, folder in extras.items() if path not in parts}

    def nearest(self, path: str, wanted: str) -> str | None:
        """Find a file in the same folder as `path` or in one above it."""
        options = (f"{folder}{wanted}".casefold() for folder in _folders_above(path))
        return next((self._by_case[each] for each in options if each in self._by_case), None)

    @cached_property
    def _by_case(self) -> dict[str, str]:
        return {path.casefold(): path for path in self.files}

    def converted(self, path: str, convert: Callable[[Any], T]) -> T | None:
        """Thousands of days' files share one list of members, so it is read once."""
        if path not in self._converted:
            self._converted[path] = None
            with suppress(Refusal):
                self._converted[path] = convert(parse_json(decode(self.files[path]())))
        result: T | None = self._converted[path]
        return result


ALONE = Neighbours({})


class Place(NamedTuple):
    """A file's name, and what arrived with it."""

    name: str
    neighbours: Neighbours

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def folder(self) -> str:
        return PurePosixPath(self.name).parent.name

    def json_beside(self, wanted: str, convert: Callable[[Any], T]) -> T | None:
        path = self.neighbours.nearest(self.name, wanted)
        return self.neighbours.converted(path, convert) if path else None

    def text_beside(self, wanted: str) -> str | None:
        path = self.neighbours.nearest(self.name, wanted)
        return decode(self.neighbours.files[path]()) if path else None


@lru_cache(maxsize=100)
def _hint(endings: frozenset[str]) -> str:
    """Return how one path at least must end, if any with these endings is part of an export."""
    possible = (one for one in _LAYOUTS if any(ending in one.parts for ending in endings))
    return "|".join(one.sign or one.parts for one in possible)


def _matching(listing: str, pattern: str) -> Iterator[tuple[str, str]]:
    """Yield the paths that end as the pattern does, each after the folder that comes before."""
    if pattern:
        within_line = pattern.replace("[^/]", r"[^/\n]")
        for found in re.finditer(rf"^((?:[^/\n]*+/){{0,40}}?)(?:{within_line})$", listing, re.M):
            yield found[1], found[0]


def _folders_above(path: str) -> list[str]:
    """Return the nearest first, each with its closing slash."""
    folders: list[str] = []
    end = len(path)
    while end > 0 and len(folders) < _DEEPEST:
        end = path.rfind("/", 0, end)
        folders.append(path[: end + 1])
    return folders
