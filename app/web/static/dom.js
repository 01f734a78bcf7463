// Making elements. Strings only ever become text nodes, so no name or word is read as HTML.

/** `spec` is a tag and its classes, as in "div.row.wide". The attributes are optional. */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  if (children[0]?.constructor === Object) set(node, children.shift());
  node.append(...present(children));
  return node;
}

export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
      node.removeAttribute(name);
    } else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  return node;
}

/** Replace a node's children. If one of its controls had the focus, the one now in that place gets it. */
export function fill(node, ...children) {
  const controls = () => [...node.querySelectorAll("button, select, a[href]")];
  const place = controls().indexOf(document.activeElement);
  node.replaceChildren(...present(children));
  if (place >= 0) focus(controls()[Math.min(place, controls().length - 1)]);
  return node;
}

export const focus = (node) => node?.focus({ preventScroll: true });

/** A button that keeps the focus while it is switched off with `enable`. */
export function button(spec, label, action, attributes = {}) {
  const node = el(`button.button${spec}`, { type: "button", ...attributes }, label);
  node.onclick = () => node.getAttribute("aria-disabled") !== "true" && action();
  return node;
}

export const enable = (node, on) => set(node, { "aria-disabled": !on });

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function animate(node, keyframes, options) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return node.animate(keyframes, still ? { duration: 0 } : { fill: "backwards", ...options });
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
