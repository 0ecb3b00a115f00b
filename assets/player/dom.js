// Makes elements. Text always goes in as text, never as markup.

/**
 * @template {Element} Made
 * @param {Element} parent
 * @param {Made} made
 * @param {Attributes} attributes
 * @param {string} text
 * @returns {Made}
 */
function append(parent, made, attributes, text) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return parent.appendChild(made);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(parent, tag, attributes = {}, text = "") {
  return append(parent, document.createElement(tag), attributes, text);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function drawn(parent, tag, attributes = {}, text = "") {
  return append(parent, document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, text);
}

/**
 * @param {string} markup A picture that xsolve has drawn.
 * @returns {Element} It without its white paper, and hidden from screen readers.
 */
export function parsedSvg(markup) {
  const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  svg.querySelector(":scope > rect")?.remove();
  svg.setAttribute("class", "art");
  svg.setAttribute("aria-hidden", "true");
  return svg;
}

/**
 * @param {Element} parent
 * @param {string} name
 * @param {() => unknown} action
 * @param {Attributes} attributes
 * @returns {HTMLButtonElement}
 */
export function button(parent, name, action, attributes = {}) {
  const made = element(parent, "button", { type: "button", ...attributes }, name);
  made.addEventListener("click", () => action());
  return made;
}

/**
 * @param {Element} toggle
 * @param {boolean} isOn
 * @returns {void}
 */
export function press(toggle, isOn) {
  toggle.setAttribute("aria-pressed", String(isOn));
}
