"use strict";

// The page has an article for each bearer of the name. The address says which is shown, and which entry is chosen.
const chooser = document.getElementById("chooser");
const articles = [...document.querySelectorAll("article")];

function draw(article) {
  const neighbours = [...article.querySelectorAll("li")].map((entry) => ({
    caption: entry.querySelector("b").textContent,
    href: `#${encodeURIComponent(entry.id)}`,
    note: entry.dataset.note,
    weight: Number(entry.dataset.weight ?? 1),
    colour: `var(--${entry.dataset.kind})`,
  }));
  drawNetwork(article.querySelector(".network"), article.querySelector("h2").textContent, neighbours);
}

function show() {
  const chosen = document.querySelector(":target");
  const shown = chosen?.closest("article") ?? articles[0];
  for (const article of articles) article.hidden = article !== shown;
  chooser.value = shown.id;
  if (!shown.querySelector(".network-spot")) draw(shown);
  for (const link of shown.querySelectorAll(".network-spot")) link.ariaCurrent = link.hash === location.hash || null;
  chosen?.querySelector(":scope > details")?.setAttribute("open", "");
  chosen?.scrollIntoView();
}

chooser.onchange = () => {
  location.hash = encodeURIComponent(chooser.value);
  chooser.focus();
};
addEventListener("hashchange", show);
addEventListener("load", show);
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((more) => (more.open = true)));
