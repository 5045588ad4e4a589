"""The plan form, generated from the examinations that are installed."""

from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from django import forms
from django.forms import BoundField
from msgspec.structs import asdict

from analyst_portal.refusal import Refusal
from attribution.analyses import plans
from attribution.analyses.case_contents import CaseContents
from attribution.analyses.models import Analysis
from attribution.analyses.readiness import Readiness, readiness
from attribution.engine import asking, catalogue, thorough
from attribution.engine.examination import Setting
from attribution.engine.finding import Method
from attribution.engine.plan import Alternative, Plan, Value
from attribution.rendering.naming import ALTERNATIVES

_LONGEST_SETTING = 20_000
_NARROWEST_FIRST: tuple[Alternative, ...] = "rival", "candidates", "population"


class Offered(NamedTuple):
    name: str
    method: Method
    chosen: bool
    settings: list[BoundField]
    altered: bool  # a setting is not at its default, or is in error
    readiness: Readiness


class PlanForm(forms.Form):
    examinations = forms.MultipleChoiceField(
        error_messages={"required": "Choose at least one examination."}
    )
    alternatives = forms.MultipleChoiceField(
        label="If a candidate did not write it, who did?",
        choices=ALTERNATIVES,
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="Choose every alternative that the court may consider: each gets its own ratios. "
        "The narrowest leads the summary.",
    )
    closed_list_because = forms.CharField(
        label="Grounds that nobody else could have written it",
        widget=forms.Textarea(attrs={"rows": 2}),
        max_length=500,
        required=False,
        help_text="Needed for a ratio between candidates, and printed beside it. Style is no "
        "ground: say who had the phone, the password or the knowledge.",
    )
    rival = forms.ChoiceField(required=False)
    holder = forms.ChoiceField(
        label="Whose phone or account is it?",
        required=False,
        help_text="The disputed messages are tested against this candidate's earlier ones.",
    )
    vocabulary = forms.ChoiceField(
        choices=plans.VOCABULARIES,
        widget=forms.RadioSelect,
        help_text="Masking keeps writing about the same thing from passing for the same hand. "
        "With an open vocabulary, the report says that subject matter counted.",
    )
    thorough = forms.BooleanField(
        label="Thorough mode",
        required=False,
        help_text="A language model joins the scorers, for somewhat stronger evidence. It runs on "
        "this server, and first reads each text: about a minute for 200,000 words, once.",
    )
    imitated = forms.MultipleChoiceField(
        label="Candidates whose style is alleged to have been imitated",
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="No validation covers imitation, so no ratio is given in their favour.",
    )
    co_written = forms.MultipleChoiceField(
        label="Disputed texts alleged to have more than one writer",
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="No ratio is given for such a text as a whole.",
    )
    chatbot = forms.MultipleChoiceField(
        label="Disputed texts that a chatbot is alleged to have written or reworded",
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="No ratio is given for such a text, and page 1 says why. Whilst has no detector.",
    )
    genres_alike_because = forms.CharField(
        label="Grounds for treating different genres as alike",
        widget=forms.Textarea(attrs={"rows": 2}),
        max_length=500,
        required=False,
        help_text="Without grounds, texts of different recorded genres get no ratio. Yours are "
        "printed beside the ratio, and the texts must still be alike by measurement.",
    )
    periods_alike_because = forms.CharField(
        label="Grounds for treating different periods as alike",
        widget=forms.Textarea(attrs={"rows": 2}),
        max_length=500,
        required=False,
        help_text="The same holds for texts written years apart, as those of a ready corpus are.",
    )
    seed = forms.IntegerField(
        min_value=0,
        max_value=2**31 - 1,
        help_text="Fixes every random draw, so that the same plan always gives the same numbers.",
    )
    reason = forms.CharField(
        label="Why does this plan differ from the last?",
        widget=forms.Textarea(attrs={"rows": 2}),
        max_length=2_000,
        required=False,
        help_text="Needed if you have changed anything above. Reports print it beside the run.",
    )

    def __init__(
        self, data: Any, contents: CaseContents, start: Plan, last: Analysis | None
    ) -> None:
        self.contents, self.last = contents, last
        self.available = catalogue.available()
        self.start = start
        initial = asdict(self.start) | {"alternatives": start.alternatives}
        super().__init__(data, initial=initial)
        candidates = [(name, name) for name in contents.candidates]
        self._offer("examinations", [(name, name) for name in self.available])
        self._offer("rival", [("", "Choose a candidate"), *candidates])
        self._offer("holder", [("", "Choose a candidate"), *candidates])
        self._offer("imitated", candidates)
        for allegation in ("co_written", "chatbot"):
            self._offer(allegation, [(name, name) for name in contents.disputed])
        self.questions = asking.asked(start.questions).values()
        self.allowed = asking.alternatives(start.questions)
        self._offer("alternatives", [(one, ALTERNATIVES[one]) for one in self.allowed])
        for name, examination in self.available.items():
            for setting in examination.settings:
                key = f"{name}-{setting.name}"
                self.fields[key] = _field(setting)
                self.initial[key] = self.start.settings.get(name, {}).get(
                    setting.name, setting.default
                )

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = choices

    @property
    def asks_for_holder(self) -> bool:
        tested = "takeover" in self["examinations"].value()
        return bool(self["holder"].value()) or (tested and len(self.contents.candidates) > 1)

    @property
    def faults(self) -> list[tuple[str, forms.BoundField]]:
        """Each field in error, with its name. Several examinations have settings of one name."""
        titles = {
            f"{name}-{setting.name}": f"{examination.method.title}, "
            for name, examination in self.available.items()
            for setting in examination.settings
        }
        return [(f"{titles.get(one.name, '')}{one.label}", one) for one in self if one.errors]

    @property
    def gone(self) -> list[str]:
        """Whom or what the last plan named that the case no longer has."""
        present = {*self.contents.candidates, *self.contents.disputed}
        named = [
            self.start.rival,
            self.start.holder,
            *self.start.imitated,
            *self.start.co_written,
            *self.start.chatbot,
        ]
        return [name for name in dict.fromkeys(named) if name and name not in present]

    @property
    def usual(self) -> list[Offered]:
        """The examinations that answer the case's questions."""
        names = asking.default_examinations(self.start.questions)
        return [offer for offer in self.offered() if offer.name in names]

    @property
    def more(self) -> list[Offered]:
        """The others, with those that can run first."""
        names = asking.default_examinations(self.start.questions)
        others = (offer for offer in self.offered() if offer.name not in names)
        return sorted(others, key=lambda offer: not offer.readiness.can_run)

    @property
    def more_in_use(self) -> bool:
        return any(offer.chosen or offer.altered for offer in self.more)

    def offered(self) -> Iterator[Offered]:
        chosen = self["examinations"].value()
        for name, examination in self.available.items():
            fields = [self[f"{name}-{setting.name}"] for setting in examination.settings]
            altered = any(
                field.errors or str(field.value() or "") != str(setting.default or "")
                for field, setting in zip(fields, examination.settings, strict=True)
            )
            ready = readiness(examination, self.contents)
            yield Offered(name, examination.method, name in chosen, fields, altered, ready)

    def clean(self) -> None:
        self._check_alternative()
        self._check_holder()
        settings = {name: dict(self._settings(name)) for name in self.available}
        if self.errors:
            return
        data = self.cleaned_data
        chosen = [one for one in _NARROWEST_FIRST if one in data["alternatives"]] or ["population"]
        self.plan = Plan(
            examinations=tuple(data["examinations"]),
            alternative=chosen[0],
            further_alternatives=tuple(chosen[1:]),
            closed_list_because=" ".join(data["closed_list_because"].split()),
            rival=data["rival"] if "rival" in chosen else None,
            holder=data["holder"] or None,
            vocabulary=data["vocabulary"],
            imitated=tuple(data["imitated"]),
            co_written=tuple(data["co_written"]),
            chatbot=tuple(data["chatbot"]),
            questions=self.start.questions,
            genres_alike_because=" ".join(data["genres_alike_because"].split()),
            periods_alike_because=" ".join(data["periods_alike_because"].split()),
            settings={name: given for name, given in settings.items() if given},
            seed=data["seed"],
            thorough=data["thorough"],
        )
        try:
            thorough.check(self.plan)
        except Refusal as refusal:
            self.add_error("thorough", str(refusal))
        if self.last and not data["reason"] and plans.differs(self.plan, self.last):
            self.add_error("reason", f"Say why this differs from analysis {self.last.number}.")

    def _check_alternative(self) -> None:
        closed = set(self.cleaned_data.get("alternatives", ())) - {"population"}
        if closed and len(self.contents.candidates) < 2:
            self.add_error("alternatives", "A ratio between candidates needs a second candidate.")
            return
        if "rival" in closed and self.cleaned_data.get("rival") == "":
            self.add_error("rival", "Choose the rival.")
        if closed and self.cleaned_data.get("closed_list_because") == "":
            self.add_error("closed_list_because", plans.NEEDS_GROUNDS)

    def _check_holder(self) -> None:
        if self.asks_for_holder and self.cleaned_data.get("holder") == "":
            self.add_error("holder", "Choose whose phone or account it is.")

    def _settings(self, name: str) -> Iterator[tuple[str, Value]]:
        """Yield those that are not at their defaults. They are kept even if it is not chosen."""
        for setting in self.available[name].settings:
            key = f"{name}-{setting.name}"
            value = self.cleaned_data.get(key, setting.default)
            if isinstance(value, str):
                value = value.replace("\r\n", "\n")
            try:
                if setting.validate(value) != setting.default:
                    yield setting.name, value
            except Refusal as refusal:
                self.add_error(key, str(refusal))


def _field(setting: Setting) -> forms.Field:
    shared: dict[str, Any] = {"label": setting.label, "help_text": setting.help}
    if isinstance(setting.default, bool):
        return forms.BooleanField(required=False, **shared)
    if isinstance(setting.default, int):
        lowest, highest = setting.limits or (None, None)
        return forms.IntegerField(min_value=lowest, max_value=highest, **shared)
    if setting.choices:
        return forms.ChoiceField(choices=dict(setting.choices()), required=False, **shared)
    widget = forms.Textarea(attrs={"rows": 3, "spellcheck": "false"}) if setting.check else None
    return forms.CharField(widget=widget, max_length=_LONGEST_SETTING, required=False, **shared)
