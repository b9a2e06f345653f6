// Answers a prediction, fits wide formulas and tables to the page, and unfolds the page for printing.
"use strict";

const SMALLEST_SCALE = 0.7; // anything that needs to be smaller scrolls sideways
const SPARE = 0.04; // for padding and punctuation
const SCALES = { "": 1, "%": 0.01, k: 1e3, thousand: 1e3, million: 1e6, billion: 1e9 };

// As in text/typed_answers.py, a comma before exactly three digits groups thousands. Any other is a decimal mark.
function readDigits(digits) {
  if (/^[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/.test(digits)) return Number(digits.replace(/[, ]/g, ""));
  return /^(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/.test(digits) ? Number(digits.replace(",", ".")) : NaN;
}

function readNumber(typed) {
  const text = typed.toLowerCase().replace(/[−–]/g, "-").replace("$", "").trim();
  const found = text.match(/^([-+]?) *([^/]+?)(?: *\/ *([^/]+?))? *(%|k|thousand|million|billion|)$/);
  if (!found) return NaN;
  const [, sign, top, bottom = "1", scale] = found;
  return ((sign === "-" ? -1 : 1) * readDigits(top) * SCALES[scale]) / readDigits(bottom);
}

function answer(prediction, button) {
  const key = JSON.parse(prediction.dataset.key);
  const status = prediction.querySelector("[role=status]");
  const typed = prediction.querySelector("input")?.value;
  const given = typed === undefined ? button.value : readNumber(typed);
  const say = (state, words) => {
    status.className = state;
    status.replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
  };
  const isGiven = (option) =>
    option === given ||
    Math.abs(option - given) <= Math.max(key.tolerance * Math.max(Math.abs(option), Math.abs(given)), key.nearlyZero);

  if (typed !== undefined && !Number.isFinite(given)) {
    say("unread", "Answer with one number, such as 2.5, 1/2 or 30,000.");
    return;
  }
  if (isGiven(key.answer)) {
    say("right", "✓ Correct.");
  } else {
    say("wrong", `✗ You answered ${typed?.trim() ?? `(${given})`}, which is not right.`);
    const reply = [...prediction.querySelectorAll("template")].find((each) => isGiven(JSON.parse(each.dataset.answer)));
    if (reply) status.append(reply.content.cloneNode(true));
  }
  for (const folded of document.querySelectorAll("details")) folded.open ||= folded.dataset.openedBy === key.name;
}

function roomFor(part) {
  const isInline = part.matches('math:not([display="block"])');
  return (isInline ? part.closest("p, li, div, section") : part).clientWidth;
}

function fitToPage() {
  const parts = [...document.querySelectorAll("article math, article .table-wrapper, .output")];
  for (const part of parts) part.style.removeProperty("--scale");
  const scales = parts.map((part) => roomFor(part) / part.scrollWidth);
  parts.forEach((part, k) => {
    if (scales[k] < 1) part.style.setProperty("--scale", Math.max(scales[k] - SPARE, SMALLEST_SCALE));
  });
  for (const part of parts.filter((each) => each.scrollWidth > roomFor(each))) {
    part.classList.add("scrolls");
    part.tabIndex = 0; // so that the arrow keys can scroll it
  }
}

for (const prediction of document.querySelectorAll(".prediction")) {
  prediction.addEventListener("submit", (event) => {
    event.preventDefault();
    answer(prediction, event.submitter);
  });
}

let unfoldedForPrint = [];
addEventListener("beforeprint", () => {
  unfoldedForPrint = [...document.querySelectorAll("article details:not([open], .code)")];
  for (const each of unfoldedForPrint) each.open = true;
});
addEventListener("afterprint", () => {
  for (const each of unfoldedForPrint) each.open = false;
});

let fittedWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== fittedWidth) fitToPage(); // a phone's height changes whenever its address bar hides
  fittedWidth = innerWidth;
});
document.addEventListener("toggle", fitToPage, true);
document.fonts.addEventListener("loadingdone", fitToPage);
fitToPage();
