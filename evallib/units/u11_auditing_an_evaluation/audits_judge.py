"""The judge for a verdict on one case of a student's own deal."""

import math
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from evallib.checking.cases import Case
from evallib.checking.judges.base import PUBLISHED_DEAL, Fault
from evallib.checking.judges.value import Value
from evallib.checking.plain import Plain, form, is_number, show

CASES_A_DEAL = 6
# The solution that comes with evallib answers this id's cases.
PUBLISHED_ID = "instructor"


@lru_cache
def dealt(student_id: str, stock: int) -> list[int]:
    """The numbers of a student's cases. The draw knows nothing of the flaws, so it gives none away."""
    tidied = "".join(student_id.casefold().split())
    order = sorted(range(stock), key=lambda number: sha256(ascii([tidied, number]).encode()).digest())
    return order[:CASES_A_DEAL]


@dataclass(frozen=True)
class Audit(Value):
    """The expected result is the key of the whole stock. A verdict names its own id, and so its case."""

    place: int = 1
    flaws: tuple[str, ...] = ()

    def form_fault(self, expected: Plain, result: Plain) -> Fault | None:
        wanted = f"cases[{self.place}].verdict(flaw, score)"
        if not isinstance(result, dict) or result.keys() != {"id", "case", "flaw", "score"}:
            return Fault(f"expected {wanted}, got {form(result)}", of_form=True)
        if result["case"] != self.place:
            return Fault(f"expected {wanted}, got a verdict on case {show(result['case'])}", of_form=True)
        is_score = is_number(result["score"]) and math.isfinite(result["score"])
        if not (is_score and isinstance(result["id"], str) and result["flaw"] in self.flaws):
            return Fault(f"expected {wanted}, got {show(result)}", of_form=True)
        return None

    def fault(self, case: Case, expected: Plain, result: Plain) -> Fault | None:
        if fault := self.form_fault(expected, result):
            return fault
        key = expected[dealt(result["id"], len(expected))[self.place - 1]]
        if result["flaw"] == key["flaw"]:
            symptom = None if key["low"] <= result["score"] <= key["high"] else "score"
        else:
            symptom = {key["flaw"]: "false alarm", result["flaw"]: "missed"}.get("none", "other flaw")
        text = (
            f"for the id {show(result['id'])}, you said {result['flaw']} and {result['score']:.3f}\n"
            f"the verdict is {key['flaw']}, with a score from {key['low']:.3f} to {key['high']:.3f}"
        )
        return Fault(text, symptom) if symptom else None

    def praise(self, cases: list[Case], results: list[Plain]) -> str:
        return f"right, for the id {show(results[0]['id'])}."

    def deal(self, expected: Plain, result: Plain) -> str:
        if self.form_fault(expected, result):
            return ""
        own, published = (sorted(dealt(typed, len(expected))) for typed in (result["id"], PUBLISHED_ID))
        return PUBLISHED_DEAL if own == published else " ".join(map(str, own))
