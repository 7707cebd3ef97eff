// Builds elements. All that comes from a user's files passes through here, and only ever as text.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 */

const SVG_TAGS = new Set(['svg', 'g', 'rect', 'circle', 'path', 'text', 'title']);

/**
 * Makes an element from a tag with its classes, as in 'div.row.none'.
 * @param {string} selector
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.').filter(Boolean);
  const element = SVG_TAGS.has(tag) ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  if (classes.length > 0) element.setAttribute('class', classes.join(' '));
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) setAttribute(element, name, String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
const present = (children) => children.flat().filter((child) => child !== false && child !== null && child !== undefined);

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  // The page's policy allows a style only by way of the object.
  if (name === 'style') /** @type {HTMLElement} */ (element).style.cssText = value;
  else element.setAttribute(name, value);
}

/**
 * Gives an element some children. It changes those that it has in place, so that a click or a hover outlasts a tick.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function show(parent, ...children) {
  const wanted = present(children).map((child) => (typeof child === 'string' ? document.createTextNode(child) : child));
  wanted.forEach((node, i) => {
    const had = parent.childNodes[i];
    if (!had) parent.append(node);
    else if (had.nodeName !== node.nodeName) had.replaceWith(node);
    else if (had instanceof Element && node instanceof Element) amend(had, node);
    else if (had.nodeValue !== node.nodeValue) had.nodeValue = node.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * @param {Element} had
 * @param {Element} wanted
 */
function amend(had, wanted) {
  for (const name of had.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== 'open') had.removeAttribute(name); // which is the user's to say
  }
  for (const {name, value} of wanted.attributes) {
    if (had.getAttribute(name) !== value) setAttribute(had, name, value);
  }
  show(had, [...wanted.childNodes]);
}

/**
 * Returns an element of the page.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function part(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${id}`);
  return element;
}

/** @param {string} colour  or nothing, for an empty ring */
export const dot = (colour) => h('span.dot', {style: `background: ${colour || 'none'}`});

/**
 * @param {number} share
 * @param {string} [colour]
 */
export const bar = (share, colour) =>
  h('span.bar', {}, h('i', {style: `width: ${(100 * Math.min(share || 0, 1)).toFixed(1)}%; ${colour ? `background: ${colour}` : ''}`}));

/** Writes a number with a few digits. @param {number} x */
export const brief = (x) => (Math.abs(x) >= 1000 && Math.abs(x) < 1e9 ? Math.round(x).toString() : Number(x.toPrecision(3)).toString());
