// Builds elements. A string is always text, never markup.

/** @typedef {Node | string | number | false | null | undefined} Child The last three are left out. */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 * @returns {E}
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] A function, as in `onclick`, becomes a listener. False and null are left out.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * As `el`, for drawings.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Leaves a node alone if it already says `text`, so that nothing is laid out again and a selection survives.
 * @param {Node} node
 * @param {string} text
 */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Makes `old` look like `wanted`.
 * @param {Node} old
 * @param {Node} wanted
 */
function copyOnto(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    // The content-security policy refuses the attribute, but not the property.
    if (name === "style" && old instanceof HTMLElement) old.style.cssText = value ?? "";
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  update(old, [...wanted.childNodes]);
}

/**
 * As `fill`, but keeps the nodes that are there, and with them the focus, the selection and a click under way.
 * A kept node keeps its listeners too, so give a `data-key` to an element that stands for something.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function update(element, ...children) {
  /** @param {Node} node */
  const kindOf = (node) => `${node.nodeName} ${node instanceof HTMLElement ? node.dataset.key : ""}`;
  const spare = [...element.childNodes];
  const nodes = [...el("div", {}, ...children).childNodes].map((wanted) => {
    const index = spare.findIndex((old) => kindOf(old) === kindOf(wanted));
    if (index < 0) return wanted;
    const [old] = spare.splice(index, 1);
    copyOnto(old, wanted);
    return old;
  });
  for (const old of spare) old.remove();
  nodes.forEach((node, index) => {
    if (element.childNodes[index] !== node) element.insertBefore(node, element.childNodes[index] ?? null);
  });
}
