// Small helpers for the page's elements.

export const byId = (id) => document.getElementById(id);
export const radio = (name, value) => document.querySelector(`[name=${name}][value=${value}]`);
export const chosen = (name) => document.querySelector(`[name=${name}]:checked`).value;

/** Strings among `children` become text, so a name from a map is never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** A drop-down list of `choices`, which are [value, text] pairs. */
export function menu(label, choices, value, onPick) {
  const options = choices.map(([value, text]) => new Option(text, value));
  const select = element("select", { ariaLabel: label }, ...options);
  return Object.assign(select, { value, onchange: () => onPick(select.value) });
}

export function swatch(color, className = "") {
  const made = element("i", { className: `swatch ${className}` });
  made.style.color = color;
  return made;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
