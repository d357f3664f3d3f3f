// Links between the organiser's views, and long lists that are searched and paged in the browser.

import { address, numberIn, showAddress, thisPage } from "../api/addresses.js";
import { update } from "../parts/update.js";
import { emptyState, panel, table } from "../parts/widgets.js";
import { el } from "../viewer/dom.js";
import { number } from "../viewer/format.js";

/** @import { Query } from "../api/addresses.js" */
/** @import { Column } from "../parts/widgets.js" */
/** @import { Child } from "../viewer/dom.js" */

export const PAGE_SIZE = 50;

/**
 * @param {string} view
 * @param {Query} [query]
 */
export function viewPage(view, query) {
  return address(["organiser"], { view, ...query });
}

/** @param {string} label Empty for an account that registered itself, or was deleted. */
export function accountLink(label) {
  return label ? el("a", { href: viewPage("account", { label }) }, el("bdi", {}, label)) : "no label";
}

/** @param {string} ladder */
export function ladderLink(ladder) {
  return el("a", { href: viewPage("ladder", { ladder }) }, ladder);
}

/**
 * A table that is as wide as its cells need, and scrolls sideways.
 * @param {string} label
 * @param {Column[]} columns
 * @param {Parameters<typeof table>[2]} rows
 */
export function sheet(label, columns, rows) {
  return el("div", { class: "sheet", tabindex: 0, role: "group", "aria-label": label }, table("", columns, rows));
}

/** @param {string} text Without its case and accents. */
function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * A panel with one page of a list. Its search and its page are kept in the address.
 * @template Item
 */
export class SearchedList {
  /** @type {{item: Item, text: string}[]} */
  #items = [];
  /** @type {Column[]} */
  #columns = [];
  #title;
  #rowOf;
  #search = el("input", { type: "search", placeholder: "Search", oninput: () => this.#find() });
  #body = el("div", { class: "stack" });

  /**
   * @param {string} title
   * @param {(item: Item) => {key: string, cells: (Child | Child[])[]}} rowOf
   */
  constructor(title, rowOf) {
    this.#title = title;
    this.#rowOf = rowOf;
    this.#search.value = new URLSearchParams(location.search).get("search") ?? "";
    this.#search.ariaLabel = `Search the ${title.toLowerCase()}`;
    this.element = panel([title, this.#search], this.#body);
  }

  /**
   * @param {Column[]} columns
   * @param {Item[]} items
   * @param {(item: Item) => (string | undefined)[]} wordsOf What a search looks in.
   */
  set(columns, items, wordsOf) {
    this.#columns = columns;
    this.#items = items.map((item) => ({ item, text: fold(wordsOf(item).join(" ")) }));
    this.#draw();
  }

  #find() {
    showAddress(thisPage({ search: this.#search.value, offset: 0 }));
    this.#draw();
  }

  #draw() {
    const words = fold(this.#search.value).split(/\s+/);
    const found = this.#items.filter(({ text }) => words.every((word) => text.includes(word)));
    if (found.length === 0) {
      return update(this.#body, emptyState(this.#items.length > 0 ? "Nothing matches" : "There are none yet"));
    }
    const lastPage = PAGE_SIZE * Math.floor((found.length - 1) / PAGE_SIZE);
    const offset = Math.min(numberIn(new URLSearchParams(location.search), "offset"), lastPage);
    const end = Math.min(offset + PAGE_SIZE, found.length);
    update(this.#body,
      el("nav", { class: "pager", "aria-label": `Pages of the ${this.#title.toLowerCase()}` },
        offset > 0 && el("a", { href: thisPage({ offset: Math.max(offset - PAGE_SIZE, 0) }) }, "Previous"),
        el("strong", { role: "status" }, `${number(offset + 1)} to ${number(end)} of ${number(found.length)}`),
        end < found.length && el("a", { href: thisPage({ offset: end }) }, "Next")),
      sheet(this.#title, this.#columns, found.slice(offset, end).map(({ item }) => this.#rowOf(item))));
  }
}
