"""The quiz as a web page, on a phone."""

import json
import random

import pytest

from evallib.outline import Outline
from evallib.practice.quiz import notebook
from evallib.practice.quiz.goals import RULE, Goal, standing_of
from evallib.practice.quiz.items import Item, Option
from evallib.practice.quiz.record import Answer
from tests.browser.conftest import expect
from tests.course.grading.small_course import write_files
from tests.course.publishing.site_checks import served

OPTIONS = [Option(text, text == "Yes", "It is not.") for text in ("Yes", "No", "Perhaps", "Never")]
GOALS = [Goal("04_x", f"Goal {n}", {f"t{n}": "Recall", f"t{n + 2}": "Precision"}) for n in range(2)]
# What the page says of each goal, when another tab has stored each of these lists of answers.
SHOWN_AFTER = """histories => JSON.parse(histories).map(answers => {
    localStorage.clear();
    answers.forEach((one, n) => (localStorage[`evallib-answer /host/course/ ${n}`] = JSON.stringify(one)));
    dispatchEvent(new Event("storage"));
    return [...document.querySelectorAll("li")].map(goal =>
        [".state", ".tally", ":not([hidden]) > a"].map(part => goal.querySelector(part).textContent));
})"""
COUNTED = "[...document.querySelectorAll('.tally')].reduce((n, one) => n + +(one.innerText[5] ?? 0), 0)"


@pytest.fixture
def phone(browser, tmp_path):
    context = browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)

    def open_quiz(course="course", **answer):
        stock = [
            [
                Item("04_x", f"t{n}", "work", "Recall", f"Is it {n}.{m}?", "Worked.", **answer)
                for m in range(8)
            ]
            for n in range(4)
        ]
        quiz = notebook.web_page(
            stock, (3, 2), lambda *_: "lecture.html", Outline("", []), {"04_x": GOALS}, {"04_x": "quiz.html"}
        )
        head = '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        files = {"quiz.html": head + quiz, "lecture.html": "<h1>Recall</h1>"}
        write_files(tmp_path / "host" / course / "quizzes", files)
        page = context.new_page()
        page.goto(f"{address}{course}/quizzes/quiz.html")
        return page, page.locator("section:visible")

    with served(tmp_path / "host") as address:
        yield open_quiz
        context.close()


def answer(page, text):
    page.locator("section:visible").get_by_role("button", name=text).press("Enter")
    page.keyboard.press("Enter")


def test_a_second_tap_on_next_does_not_answer_the_next_question(phone):
    page, shown = phone(options=OPTIONS)
    # Each button comes to lie under the last one, as it can by chance.
    page.add_style_tag(content=".next, .item:not(.answered) .right { position: fixed; inset: 500px 0 0 }")
    shown.get_by_role("button", name="Never").tap()
    shown.get_by_role("button", name="Next").dblclick(position={"x": 20, "y": 20})
    expect(shown).to_contain_text("Question 2 of 3")
    expect(shown.locator(".feedback")).to_be_hidden()
    shown.get_by_role("button", name="Never").tap()
    expect(shown.locator(".feedback")).to_be_visible()


def test_an_option_that_was_reached_as_the_page_loaded_keeps_the_keyboard(phone):
    page, shown = phone(options=OPTIONS)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.reload()
    option = shown.get_by_role("button", name="Never")
    option.focus()
    page.clock.run_for(1000)
    assert option.evaluate("option => option === document.activeElement")


@pytest.mark.parametrize("answer", [{"options": OPTIONS}, {"answer": 0.5, "tolerance": 0.01}])
def test_the_quiz_goes_on_after_a_link_or_a_reload(phone, answer):
    page, shown = phone(**answer)
    for key in ("2", "Enter", "2") if "options" in answer else ("2", "Enter", "Enter", "2", "Enter"):
        page.keyboard.press(key)
    expect(shown).to_contain_text("Question 2 of 3")
    expect(shown.locator(".feedback")).to_be_visible()
    before = shown.inner_text()
    shown.get_by_role("link").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Recall")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(shown).to_have_text(before, use_inner_text=True)
    shown.get_by_role("button", name="Next").tap()
    expect(shown).to_contain_text("Question 3 of 3")
    assert page.evaluate("localStorage.length") == 2


def test_the_site_and_python_have_one_rule(phone):
    page, _ = phone(options=OPTIONS)
    rng, histories = random.Random(0), []
    for _ in range(150):
        time, chance, history = 0, rng.choice([0.5, 0.9, 0.95]), []
        for _ in range(rng.randrange(50)):
            time += rng.choice([1, 1, RULE["remembered"] - 1, RULE["remembered"]])
            asked = f"t{rng.randrange(4)}", f"{rng.randrange(6)}", rng.randrange(2, 5)
            history.append(Answer(time, *asked, rng.random() < chance))
        histories.append(history)
    shown = page.evaluate(SHOWN_AFTER, json.dumps(histories))
    standings = [[standing_of(goal, history) for goal in GOALS] for history in histories]
    assert shown == [[[s.state, s.tally, s.section] for s in pair] for pair in standings]
    assert {pair[0].state for pair in standings} == {"secure", "revise", "untested"}


def test_the_site_asks_what_is_not_secure_and_repeats_no_question(phone):
    page, shown = phone(options=OPTIONS)
    asked = []
    for _ in range(4):
        for _ in range(3):
            asked.append(shown.locator(".prompt").inner_text())
            answer(page, "Yes")
        with page.expect_navigation():
            shown.get_by_role("button", name="New questions").press("Enter")
    assert len(set(asked)) == 12
    expect(page.locator(".counts")).to_have_text("2 secure")
    missed = shown.evaluate("item => Number(item.parentElement.dataset.template[1]) % 2")
    answer(page, "Never")
    page, _ = phone(options=OPTIONS)
    dealt = page.locator(".question").evaluate_all("all => all.map(one => one.dataset.template)")
    assert len(dealt) == 3 and set(dealt) == set(GOALS[missed].sections)


def test_two_tabs_share_a_record_that_outlives_damage_and_can_be_erased(phone):
    (one, _), (other, _), (elsewhere, _) = (phone(name, options=OPTIONS) for name in ("a", "a", "b"))
    for number, damaged in enumerate(["[1,", "null", '[1, "t0", "x", 999, true]']):
        one.evaluate(
            "([key, text]) => localStorage[key] = text", [f"evallib-answer /host/a/ {number}", damaged]
        )
    for page in (one, other, elsewhere, one, one, other, other):
        answer(page, "Never")
    for page in (one, other):
        page.wait_for_function(f"{COUNTED} == 6")
    one.on("dialog", lambda dialog: dialog.accept())
    one.get_by_role("button", name="Erase my answers").press("Enter")
    expect(other.locator(".counts")).to_have_text("2 untested")
    elsewhere.reload()
    expect(elsewhere.locator(".counts")).to_have_text("1 revise, 1 untested")


def test_a_browser_that_refuses_storage_still_asks(phone):
    page, shown = phone(options=OPTIONS)
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw Error() } })")
    page.reload()
    answer(page, "Yes")
    expect(shown).to_contain_text("Question 2 of 3")
    expect(page.get_by_role("status")).to_contain_text("does not let the site record")
