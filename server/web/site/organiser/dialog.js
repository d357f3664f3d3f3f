// Each of the organiser's actions asks first, in a dialog, and then says what it has done.

import { form } from "../parts/forms.js";
import { el, fill } from "../viewer/dom.js";
import { refreshViews } from "./calls.js";

/** @import { Attributes, Child } from "../viewer/dom.js" */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [text] What the action does, and whether it can be undone.
 * @property {Child[]} [fields]
 * @property {string} button
 * @property {boolean} [isGrave] It destroys something, so a stray Enter must not confirm it.
 * @property {() => Promise<Child[] | Question>} send Gives a report, which may be empty, or a further question.
 * @property {() => void} [onDone] Called in place of a refresh, when the report has been read.
 */

/** @param {Question} first */
export function ask(first) {
  const dialog = el("dialog", { class: "panel", "aria-labelledby": "question" });
  dialog.addEventListener("close", () => dialog.remove());
  /** @param {string} label */
  const closer = (label) => el("button", { type: "button", onclick: () => dialog.close() }, label);

  /** @param {Question} question */
  function draw({ title, text, fields = [], button, isGrave, send, onDone }) {
    const cancel = closer("Cancel");
    const heading = el("h2", { id: "question", class: "name" }, title);
    const body = form([text && el("p", {}, text), ...fields], el("button", { class: "primary" }, button), async () => {
      const answer = await send();
      if (!Array.isArray(answer)) return draw(answer);
      if (onDone) dialog.addEventListener("close", onDone);
      else refreshViews();
      if (answer.length === 0) return dialog.close();
      const close = closer("Close");
      fill(dialog, heading, el("div", { class: "stack", role: "status" }, answer), close);
      // The report may hold the only copy of a token, so it comes back if the dialog was cancelled meanwhile.
      if (!dialog.open) open();
      close.focus();
    });
    fill(dialog, heading, body, cancel);
    if (!dialog.open) open();
    const control = /** @type {HTMLElement} */ (body.querySelector("input, select, button"));
    (isGrave && fields.length === 0 ? cancel : control).focus();
  }

  function open() {
    document.body.append(dialog);
    dialog.showModal();
  }

  draw(first);
}

/**
 * @param {string} label
 * @param {() => Question} getQuestion
 * @param {string} [subject] What it acts on, where a page has several such buttons.
 */
export function actionButton(label, getQuestion, subject) {
  const name = subject ? `${label}: ${subject}` : label;
  return el("button", { "data-key": name, "aria-label": subject && name, onclick: () => ask(getQuestion()) }, label);
}

/** @param {...string} lines */
export function paragraphs(...lines) {
  return lines.map((line) => el("p", {}, line));
}

/** @param {Promise<{lines: string[]}>} answer A call's report. */
export async function reportOf(answer) {
  return paragraphs(...(await answer).lines);
}

/**
 * @param {string} id
 * @param {Attributes} [attributes]
 */
export function input(id, attributes) {
  return el("input", { id, required: true, autocomplete: "off", autocapitalize: "off", ...attributes });
}
