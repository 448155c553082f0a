// The quiz's keys and taps. To JupyterLab, A adds a cell and D, D deletes one, so no answer may reach it.
const SECOND_TAP_MS = 1000, SECOND_TAP_PIXELS = 40;
// Whether the student has turned to something else since the quiz last had the keyboard.
let hasLeft = false, lastTap;

function isInView(element) {
  const box = element.getBoundingClientRect();
  const frame = root.closest(".jp-WindowedPanel-outer")?.getBoundingClientRect() ?? { top: 0, bottom: innerHeight };
  return box.height > 0 && box.bottom > frame.top && box.top < frame.bottom;
}

// After a reload or a link, JupyterLab gives the keyboard to some cell, which may be far out of view.
// A key is then meant for the quiz in view, unless the student has picked a cell that is in view too.
function isMeantForTheQuiz({ key, target }) {
  const isNearby = target.contains(root) || target.closest(".jp-Notebook")?.contains(root);
  const hasOwnKeys = target.isContentEditable || target.closest("input, textarea, select, .evallib-quiz");
  const couldAnswer = /^\S$/.test(key) || (key === "Enter" && !target.closest("button, a"));
  return couldAnswer && isNearby && isInView(current) && !((hasLeft || hasOwnKeys) && isInView(target));
}

function leave() {
  hasLeft = true;
  document.activeElement.blur();
  root.closest(".jp-Cell")?.focus({ preventScroll: true });
}

function onKey(event) {
  const { key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || (key === "Enter" && event.shiftKey)) return;
  if (!root.contains(event.target)) {
    if (!isMeantForTheQuiz(event)) {
      hasLeft ||= /^(Escape|Arrow)/.test(key);
      return;
    }
    focus();
  }
  event.stopImmediatePropagation();
  const target = document.activeElement, options = all(".option", current), step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const place = key.length === 1 ? Math.max("abcd".indexOf(key.toLowerCase()), "1234".indexOf(key)) : -1;
  if (key === "Escape") leave();
  else if (options[place]) play("choose", place);
  else if (step && options.length) options.at((Math.max(options.indexOf(target), -(step > 0)) + step) % options.length).focus();
  else if (key !== "Enter" || target.matches("button, a")) return;
  else if (isAnswered() && !event.repeat) play("next");
  else if (target.matches("input")) play("submit", target.value);
  event.preventDefault();
}

function onClick(event) {
  const button = event.target.closest("button");
  if (!button) return;
  // A click that comes from the keyboard has no place, and its count is 0.
  if (event.detail) lastTap = event;
  if (button.matches(".option")) play("choose", all(".option", current).indexOf(button));
  else if (button.matches(".submit")) play("submit", one("input", current).value);
  else if (button.matches(".next")) play("next");
  else dealAgain();
}

// The first tap has put something else under the finger, which the student has not read yet.
function dropSecondTap(event) {
  if (!lastTap || !event.detail || event.timeStamp - lastTap.timeStamp > SECOND_TAP_MS) return;
  if (Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) > SECOND_TAP_PIXELS) return;
  event.stopImmediatePropagation();
  event.preventDefault();
}

// On the window and on the way down, to come before JupyterLab's own listeners.
addEventListener("keydown", onKey, true);
for (const type of ["mousedown", "click", "dblclick"]) addEventListener(type, dropSecondTap, true);
addEventListener("mousedown", ({ target }) => {
  const cell = target.closest(".jp-Cell");
  if (cell) hasLeft = !cell.contains(root);
}, true);
root.addEventListener("focusin", () => (hasLeft = false));
root.addEventListener("click", onClick);

// Take the keyboard only if the quiz is in view and lacks it, and nothing is being written.
setTimeout(() => {
  const active = document.activeElement;
  const isWriting = active.isContentEditable ? active.textContent.trim() : active.matches("input, textarea");
  if (isInView(root) && !root.contains(active) && !isWriting) {
    focus();
    scrollTo(current);
  }
}, 100);
