"""The forms of report, and what the rule behind each asks a report to hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class CourtForm:
    label: str
    heading: str = ""  # on the first page
    # A written part or a field of the expert's profile -> the rule that asks for it.
    rules: Mapping[str, str] = field(default_factory=dict)
    # What the declaration must say -> words by which that is recognised, and the rule.
    declares: Mapping[str, tuple[str, str]] = field(default_factory=dict)


_RULE_16 = "16(a)(1)(G), (b)(1)(C)"

FORMS = {
    "general": CourtForm("General"),
    "england_wales": CourtForm(
        "England and Wales, criminal (CrimPR 19.4)",
        "For criminal proceedings in England and Wales",
        {
            "qualifications": "19.4(a)",
            "experience": "19.4(a)",
            "accreditation": "19.4(a)",
            "literature": "19.4(b)",
            "assumed_facts": "19.4(c)",
            "first_hand": "19.4(d)",
            "others": "19.4(e)",
            "personal_knowledge": "19.4(e)",
            "range_of_opinion": "19.4(f)",
            "limitations": "19.4(g)",
            "opinion": "19.4(i)",
            "declaration": "19.4(j), (k)",
            "code": "CrimPD 7.2.1",
            "departures": "CrimPD 7.2.1",
            "side": "CrimPD 7.2.1",
        },
        {
            "your duty to the court": (r"duty", "19.4(j)"),
            "continuing to comply with that duty": (r"continue", "19.4(j)"),
            "the truth of the report": (r"\btru(e|th)\b", "19.4(k)"),
        },
    ),
    "england_wales_civil": CourtForm(
        "England and Wales, civil (Practice Direction 35)",
        "Addressed to the court, in civil proceedings in England and Wales",
        {
            "qualifications": "3.2(1)",
            "literature": "3.2(2)",
            "instructions": "3.2(3)",
            "assumed_facts": "3.2(3)",
            "first_hand": "3.2(4)",
            "others": "3.2(5)",
            "range_of_opinion": "3.2(6)",
            "opinion": "3.2(7)",
            "limitations": "3.2(8)",
            "declaration": "3.2(9), 3.3",
        },
        {
            "your duty to the court": (r"duty", "3.2(9)"),
            "Part 35, the Practice Direction and the Guidance": (r"guidance", "3.2(9)"),
            "contempt of court, as the statement of truth must": (r"contempt", "3.3"),
        },
    ),
    "us_federal": CourtForm(
        "United States, federal civil (Rule 26)",
        "For civil proceedings in a United States federal court",
        {
            "opinion": "26(a)(2)(B)(i)",
            "analysis": "26(a)(2)(B)(i)",
            "assumed_facts": "26(a)(2)(B)(ii)",
            "context": "26(a)(2)(B)(ii)",
            "qualifications": "26(a)(2)(B)(iv)",
            "publications": "26(a)(2)(B)(iv)",
            "testimony": "26(a)(2)(B)(v)",
            "compensation": "26(a)(2)(B)(vi)",
        },
    ),
    "us_federal_criminal": CourtForm(
        "United States, federal criminal (Rule 16)",
        "For criminal proceedings in a United States federal court",
        dict.fromkeys(
            ("opinion", "analysis", "assumed_facts", "qualifications", "publications", "testimony"),
            _RULE_16,
        ),
    ),
}
