"""The judging side of a check: send the kernel the inputs, and judge what comes back."""

import base64
import pickle
import time
from functools import cache, lru_cache
from typing import NamedTuple

from evallib.catalog import Catalog
from evallib.checking import Reason, Sheet, Verdict, codec, examine, judge
from evallib.checking.timers import WAITING_FACTOR
from evallib.course.execution.channel import Conversation
from evallib.errors import InputError

_REMEMBERED_LENGTH = 200_000


class Check(NamedTuple):
    question: str
    # None for the visible check.
    hidden_seed: str | None


def serve(channel: Conversation, catalog: Catalog, check: Check, seconds: float, seeks_hint: bool) -> Verdict:
    try:
        inputs = _inputs_only(catalog, check)
    except InputError as error:
        return Verdict(str(error), Reason.ERROR)
    sheet = catalog.sheet(*check)
    # An answer gets no less time here than the student's own check gave it.
    seconds = max(seconds, WAITING_FACTOR * sheet.seconds + 1)

    def run(inputs: str) -> str:
        return str(channel.ask({"sheet": inputs}, time.monotonic() + seconds).get("attempt"))

    attempt = run(inputs)
    verdict = (_remembered_verdict if len(attempt) < _REMEMBERED_LENGTH else _verdict)(
        catalog, check, attempt
    )
    if not seeks_hint or verdict.reason not in (Reason.WRONG, Reason.ERROR):
        return verdict
    # Repairs depend on the answer's source, so a hint is not shared by all who get these results.
    return examine(sheet, lambda asked: codec.loads(attempt if asked is sheet else run(_packed(asked))))


def is_withheld(catalog: Catalog, check: Check) -> bool:
    """Whether this check gives a verdict that the visible check keeps from the student."""
    if check.hidden_seed is None:
        return False
    question = catalog.questions.get(check.question)
    return question is not None and question.withheld


@cache
def _inputs_only(catalog: Catalog, check: Check) -> str:
    return _packed(catalog.sheet(*check))


def _packed(sheet: Sheet) -> str:
    """Plain data only, as the hand-out stores it. A pickle loads faster, and is never read from a kernel."""
    inputs = codec.loads(codec.dumps(sheet.inputs_only()))
    return base64.b64encode(pickle.dumps(inputs, protocol=4)).decode()


def _verdict(catalog: Catalog, check: Check, attempt: str) -> Verdict:
    try:
        return judge(catalog.sheet(*check), codec.loads(attempt))
    except Exception:  # the attempt comes from the student's process, and may be anything
        return Verdict(f"{check.question}: its results could not be judged.", Reason.NONSENSE)


# Most of a class gets the same results, right or wrong.
_remembered_verdict = lru_cache(maxsize=128)(_verdict)
