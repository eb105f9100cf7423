const find = (selector) => document.querySelector(selector);

// Text goes into the page only through `append`, so markup in a name or a sentence stays text.
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function paint(node, person) {
  if (person?.colour == null) delete node.dataset.colour;
  else node.dataset.colour = person.colour;
  return node;
}
