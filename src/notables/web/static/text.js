// The Text: choosing a mention or selecting words fills the panel beside it.
function setUpText(text) {
  const [panel, mentions] = [find("#panel"), [...text.querySelectorAll(".mention")]];
  let current = null;
  let asked = null;

  function highlight(mention) {
    current = mention;
    for (const each of mentions) {
      each.classList.toggle("same", each.dataset.of === mention?.dataset.of);
      each.ariaCurrent = each === mention ? "true" : null;
    }
    history.replaceState(null, "", mention ? `#${mention.id}` : location.href.split("#")[0]);
  }

  // Until the answer comes the old panel takes no key, which would correct the wrong words.
  async function fill(fields) {
    asked = fields;
    panel.inert = true;
    try {
      const content = await fragment(text.dataset.words, fields);
      if (asked !== fields) return;
      panel.replaceChildren(content);
      panel.hidden = panel.inert = false;
    } catch (error) {
      close();
      tell({ problems: [error.message] });
    }
  }

  function choose(mention) {
    if (!mention) return;
    highlight(mention);
    mention.focus({ preventScroll: true });
    mention.scrollIntoView({ block: "nearest" });
    fill({ mention: mention.dataset.mention });
  }

  function close() {
    asked = null;
    panel.hidden = true;
    highlight(null);
  }

  const firstOnScreen = (nodes) => [...nodes].find((node) => node.getBoundingClientRect().top > 60);

  // Without a current mention, the first step is to one on the screen.
  function step(by, wanted = () => true) {
    const from = current ? mentions.indexOf(current) + by : Math.max(0, mentions.indexOf(firstOnScreen(mentions)));
    choose(by > 0 ? mentions.slice(from).find(wanted) : mentions[from]);
  }

  // The selected words, if they are few enough for a name and within one sentence.
  function useSelection() {
    const selection = getSelection();
    const words = selection.toString().replace(/^[^\p{L}]+|['’]s\s*$|[^\p{L}\p{M}]+$/gu, "");
    if (!words || words.length > 80) return;
    const { startContainer, startOffset } = selection.getRangeAt(0);
    const sentence = startContainer.parentElement.closest("[data-sentence]") ?? startContainer.nextElementSibling;
    if (!sentence?.dataset.sentence || !sentence.textContent.replace(/\s/g, " ").includes(words.replace(/\s/g, " "))) return;
    const before = new Range();
    before.setStart(sentence, 0);
    before.setEnd(startContainer, startOffset);
    highlight(null);
    fill({ words, sentence: sentence.dataset.sentence, near: [...before.toString()].length });
  }

  let pause;
  document.addEventListener("selectionchange", () => (clearTimeout(pause), (pause = setTimeout(useSelection, 350))));
  text.addEventListener("click", (click) => {
    const mention = click.target.closest(".mention");
    if (mention) click.preventDefault();
    if (getSelection().isCollapsed) choose(mention);
  });
  panel.addEventListener("click", ({ target }) => target.closest(".close") && close());
  find("#missed").addEventListener("submit", async (submit) => {
    submit.preventDefault();
    const sentence = firstOnScreen(text.querySelectorAll("[data-sentence]"))?.dataset.sentence ?? 0;
    await fill({ words: submit.target.elements.words.value, sentence });
    panel.querySelector(".choice")?.focus();
  });
  Object.assign(KEYS, { j: () => step(1), k: () => step(-1), d: () => step(1, (each) => each.matches(".doubtful")) });
  addEventListener("load", () => choose(mentions.find((mention) => `#${mention.id}` === location.hash)));
  const chapter = find(".contents [aria-current]");
  if (chapter.offsetTop > 0.7 * innerHeight) find(".contents").scrollTop = chapter.offsetTop - innerHeight / 3;
}

if (find("#text")) setUpText(find("#text"));
