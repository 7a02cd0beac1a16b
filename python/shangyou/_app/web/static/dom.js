// Elements. Strings become text nodes, so nothing that a user typed is ever read as markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces the children, leaving out false and null. The focus passes to a child of its id. */
export function fill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement.id;
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  return node;
}

export function classes(flags) {
  return Object.keys(flags).filter((name) => flags[name]).join(" ");
}

export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

export function panel(title, ...children) {
  return html("section", { class: "panel" }, title && html("h2", {}, title), children);
}

export function row(...children) {
  return html("div", { class: "row" }, children);
}

export function columns(wide, narrow) {
  return html("div", { class: "columns" }, html("div", {}, wide), html("aside", {}, narrow));
}
