"""A failed test runs again at the end, and a hint that only a repair can find comes from either run."""

import pytest

from tests.course.grading.execution import execute
from tests.course.grading.small_course import Work

HELPER = "def share(hits, among):\n    return hits / (among + 0.003)"


@pytest.mark.parametrize("helper_follows", ["setup", "written_why"])
def test_a_slip_in_a_helper_is_named_wherever_the_helper_stands(course, helper_follows):
    work = Work.solved(course).answer("recall", "return share(np.sum(y_true & y_pred), y_true.sum())")
    execution, _ = execute(course, work.add(helper_follows, HELPER))
    result = execution.results["test_recall"]
    assert (result.score, result.mistake) == (0, "small_constant")
