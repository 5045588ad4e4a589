"""What a message gains on its way: a gateway's warning, a virus scanner's line, a list's footer."""

import re
from collections.abc import Collection, Iterator

from corpora_app.readers.mail.headers import ADDRESS
from corpora_app.readers.patterns import deferred
from corpora_app.readers.reading import SetAside

BANNER = "Added by a mail gateway"
FOOTER = "Added by the mailing list"

PARAGRAPH = deferred(r"\S.*(?:\n[^\S\n]*\S.*)*")
_LINE = deferred(r"\S.*")
# Each organisation words its own warning, but all are made of the same few things.
_OUTSIDE = deferred(
    r"\be[xk]s?t[eé]r[ni](?!al (?!e-?mail|mail|message|sender|source|address|domain|to |party))"
    r"|\bestern|(?:from|originated|sent|someone) outside|outside (?:of|[ty]?our|the org)"
    r"|untrusted|au(?:ß|ss)erhalb|fuera de|fora d|al di fuori"
    r"|hors de|en dehors|buiten|ut[ae]n ?f[oö]r|uden ?for|ulkopuol|ulkoi|zewn[ąę]trz|spoza|mimo "
    r"|k[üí](?:lső|vül)|dış|harici|afara|внешн|извне|за предел|зовнішн|εξωτερικ|εκτός|חיצוני|מחוץ"
    r"|خارج|外部|社外|组织外|組織外|외부|bên ngoài|ภายนอก|dari luar",
    re.I,
)
_ITSELF = deferred(
    r"\b(?:this(?: is an?)?|diese[rs]?|ce|cet|cette|est[ae]|ess[ae]|quest[ao]|deze|dit|de[nt]na"
    r"|detta|denne|dette|tämä|ta|ten|tento|tato|ez az?|bu|acest|это|данное|цей|αυτό το)"
    r" (?:\w+ )?(?:e-?)?(?:mail|message|nachricht|courri|correo|mensa[gj]|messaggio|bericht|post"
    r"|me[dj]|melding|viesti|sähköposti|wiadomo|zpráv|levél|üzenet|ileti|mesaj|письмо|сообщ|лист"
    r"|μήνυμα)|このメール|本メール|[此本这這該该]封?(?:电子|電子)?[邮郵]件|[이본] 이?메일",
    re.I,
)
_RISKS = (
    re.compile(
        r"lin[kc]|lien|enlace|vínculo|hiperliga|collegament|l[äe]nk|odkaz|hivatkoz|bağlantı|ссылк"
        r"|посилан|συνδέσμ|קישור|روابط|リンク|链接|連結|링크|liên kết|ลิงก์|tautan",
        re.I,
    ),
    re.compile(
        r"attach|anh[aä]ng|anlage|pièces? jointe|adjunt|anexo|allegat|bijlage|bilag|vedl|vedhæft"
        r"|liit[et]|załącz|příloh|mellékl|ekleri|ataşam|atașam|вложен|вкладен|συνημμ|מצורפ|مرفق"
        r"|添付|附件|첨부|đính kèm|แนบ|lampiran",
        re.I,
    ),
    re.compile(r"\b(?:use|exercise|with) (?:\w+ )?caution|be (?:cautious|vigilant)|phishing", re.I),
)
_OFFICIAL = deferred(r"originated|organi[sz]ation|external (?:source|sender|address|domain)")
_ADVICE = deferred(r"\bsender\b|\bsafe\b|suspicious|password|absender|expéditeur|remitente", re.I)
_LABEL = deferred(r"\W{0,9}(?:[^\s:：!\]】]{2,16}+ ?){1,4}?\s?[:：!\]】*]|\W{0,9}[A-Z]{6,}\b")
_TAG = deferred(
    r"(?=[\W_]|(?-i:[A-Z]{3})|\w+ \w)[\W_]{0,40}(?:(?:caution|warning|attention|achtung)\W{1,4})?"
    r"(?:ext(?:ern(?:al|e)?)?(?: (?:e-?mail|mail|sender|message|source))?"
    r"|(?:courriel|e-?mail|correo|message) extern[eoa])(?:\W{1,4}use caution)?[\W_]{0,40}",
    re.I,
)
_UNMISTAKABLE = deferred(
    r"^\W{0,3}(?:You|Some people who received this message) don.t often get e-?mail from"
    r"|^This Message Is From an (?:External|Untrusted) Sender"
    r"|^This e-?mail (?:message )?(?:has been|was) (?:checked|scanned) (?:for (?:viruses|spam)|by )"
    r"|^\W{0,3}(?:\w+: )?The sender of this e-?mail could not be (?:validated|verified)"
    r"|^Do not (?:click|open) .{9,60} unless you (?:recogni[sz]e|know|trust) the sender"
    r"|^Virus-free\.\s?www\.av",
    re.I,
)
_TIP = deferred(r"(?s:.){0,400}?aka\.ms/LearnAboutSenderIdentification.{0,80}")
# Proofpoint also copies the message's first words above its banner, for previews.
_PROOFPOINT = deferred(r"\A.{0,3000}?ZjQcmQRYFpfptBannerEnd\s*", re.S)
_LONGEST_BANNER = 700

_RULE = deferred(r"^[ \t]*(?:--|[-_=*~.,]{8,}[-_=*~., ]*)[ \t]*$", re.M)
_LIST_WORDS = deferred(
    r"/listinfo\b|\bto unsubscribe\b|^unsubscribe:|[-+](?:unsubscribe|leave)@|^groups\.io links",
    re.I | re.M,
)
_LONGEST_FOOTER = 1200
_SCRUBBED = deferred(  # Pipermail's note of an attachment
    r"^-{14} [^\n-]{4,30} -{14}\n(?:.+\n){1,6}?U(?:RL|rl) ?: .*(?:\n|\Z)", re.M
)
_UUENCODED = deferred(r"^begin [0-7]{3} .+\n(?:[ -`]{0,62}\n)+end$", re.M)


def find_banners(words: str) -> Iterator[SetAside]:
    """Find the warnings that stand before or after a message."""
    start = 0
    if "ZjQcmQRYFpfpt" in words and (marked := _PROOFPOINT.match(words)):
        start = marked.end()
        yield SetAside(0, start, BANNER)
    paragraphs = list(PARAGRAPH.finditer(words, start))
    opening = True
    for number, paragraph in enumerate(paragraphs):
        if not opening and number < len(paragraphs) - 2:
            continue
        end = _banner_end(words, paragraph, after_banner=opening and number > 0)
        if end:
            yield SetAside(paragraph.start(), end, BANNER)
        opening = opening and end == paragraph.end()


def _banner_end(words: str, paragraph: re.Match[str], after_banner: bool) -> int:
    """The message may follow on the next line, so a banner ends with its last telling sentence."""
    # Microsoft's tip is in the recipient's language, and ends with the same address in all.
    if tip := _TIP.match(words, *paragraph.span()):
        return tip.end()
    end, unfinished = 0, False
    for line in _LINE.finditer(words, *paragraph.span()):
        text = line[0].strip()
        if line.end() - paragraph.start() > _LONGEST_BANNER:
            break
        cues = (_OUTSIDE, _ITSELF, _ADVICE, _UNMISTAKABLE, _TAG, *_RISKS)
        ruled, label = _RULE.fullmatch(text), not end and _LABEL.fullmatch(text)
        if not (unfinished or ruled or label or any(_has(cue, text) for cue in cues)):
            break
        end, unfinished = line.end(), len(text) > 55 and (text[-1].isalnum() or text[-1] == ",")
    found = " ".join(_RULE.sub("", words[paragraph.start() : end]).split())
    if end and after_banner and (not found or _is_advice(found)):
        return end
    return end if _is_banner(found) else 0


def _has(cue: re.Pattern[str], text: str) -> bool:
    return bool(cue.fullmatch(text) if cue is _TAG else cue.search(text))


def _is_banner(text: str) -> bool:
    tag, _, advice = text.partition(". ")
    if _UNMISTAKABLE.search(text) or _TAG.fullmatch(text):
        return True
    if _TAG.fullmatch(tag) and any(risk.search(advice) for risk in _RISKS):
        return True
    if not _OUTSIDE.search(text) or re.search(r"\b(?:I|my)\b", text):
        return False
    risks = sum(bool(risk.search(text)) for risk in _RISKS)
    label, itself = _LABEL.match(text), _ITSELF.search(text)
    opens_on_itself = itself and itself.start() <= (label.end() + 3 if label else 3)
    if label:
        return bool(opens_on_itself or risks > 1 or (risks and _OUTSIDE.search(label[0])))
    return bool(opens_on_itself and (risks or _OFFICIAL.search(text)))


def _is_advice(text: str) -> bool:
    """A banner's heading and its advice may be separate paragraphs."""
    risks = sum(bool(risk.search(text)) for risk in _RISKS)
    forbids = re.match(r"(?:please )?(?:do not|don.t|never) (?:click|open|follow)", text, re.I)
    return bool(forbids and risks and _ADVICE.search(text))


def find_footers(words: str, lists: Collection[str]) -> Iterator[SetAside]:
    """Find a last block, under a rule, that gives one of the `lists` or says how to leave one."""
    end = len(words)
    for rule in reversed(list(_RULE.finditer(words, max(0, end - 2 * _LONGEST_FOOTER)))):
        block = words[rule.end() : end].strip()
        if not block:
            continue  # a rule that closes the footer
        text = block.lower().replace(" at ", "@")
        named = any(address in text for address in lists) and "\n\n" not in block
        leaving = _LIST_WORDS.search(block) and ("://" in text or ADDRESS.search(text))
        if len(block) > _LONGEST_FOOTER or not (named or leaving):
            return
        yield SetAside(rule.start(), end, FOOTER)
        end = rule.start()


def find_attachments(words: str) -> Iterator[SetAside]:
    """Find files, or notes of files, that were written into the body."""
    for pattern in (_SCRUBBED, _UUENCODED):
        yield from (SetAside(*found.span(), "Attachment") for found in pattern.finditer(words))
