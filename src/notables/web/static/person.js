// The Person: the list of companions becomes a drawing, in which each is still a link.
if (find("#companions")) {
  const neighbours = [...find("#companions").querySelectorAll("li")].map((item) => {
    const { textContent: caption, href } = item.querySelector("a");
    return { caption, href, note: item.dataset.sentences, weight: Number(item.dataset.sentences) };
  });
  // The closest stand at the top of both columns.
  const [left, right] = [0, 1].map((side) => neighbours.filter((_, at) => at % 2 === side));
  drawNetwork(find("#companions"), find("h1").textContent, [...left, ...right], left.length);
}
