// Forms and their fields.

import { el, fill } from "../viewer/dom.js";
import { messageOf } from "./format.js";

/** @import { Child } from "../viewer/dom.js" */

/**
 * A form that is sent only once at a time, and shows the error if sending fails.
 * @param {Child[]} fields
 * @param {HTMLButtonElement} button
 * @param {() => Promise<void>} send
 */
export function form(fields, button, send) {
  const refusal = el("p", { class: "refusal", role: "alert" });
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    // A disabled button would lose the keyboard's focus.
    if (button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    fill(refusal);
    await send().catch((error) => {
      fill(refusal, messageOf(error));
      refusal.scrollIntoView({ block: "nearest" });
    });
    button.removeAttribute("aria-disabled");
  }
  return el("form", { onsubmit: submit }, fields, button, refusal);
}

/**
 * @param {string} label
 * @param {HTMLElement} control Must have an id.
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return el("div", { class: "field" }, el("label", { for: control.id }, label), control,
    hint && el("div", { class: "note", id: `${control.id}-hint` }, hint));
}

/** @param {File} file Read now, so that a file that has gone is not taken for a lost connection. */
export async function contentOf(file) {
  return new Blob([await file.arrayBuffer().catch(() => {
    throw new Error("The file has changed or gone since you chose it. Choose it again.");
  })]);
}
