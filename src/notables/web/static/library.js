// The Library: sending dropped files, and following their loading.
function setUpLibrary(form) {
  const [bar, status] = [find("#progress progress"), find("#progress p")];

  function showProgress(text, share) {
    find("#progress").hidden = false;
    form.querySelector("fieldset").disabled = true;
    status.textContent = text;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }

  function fail(message) {
    find("#progress").hidden = true;
    form.querySelector("fieldset").disabled = false;
    form.elements.files.value = "";
    tell({ problems: [message] });
  }

  async function follow() {
    const { done, counts, works, notices, problems } = await (await ask(form.dataset.progress)).json();
    if (done) return tellOnNextPage({ said: works && `Added ${works} ${works === 1 ? "work" : "works"}.`, notices, problems });
    const sofar = ["words read", "articles", "people"].filter((what) => counts[what]);
    showProgress(["Reading, and finding the people…", ...sofar.map((what) => `${counts[what].toLocaleString("en")} ${what}`)].join(" · "));
    await new Promise((resolve) => setTimeout(resolve, 300));
    return follow();
  }

  // XMLHttpRequest, since fetch does not tell how much has been sent.
  function upload(files) {
    if (!files.length) return;
    if (files.reduce((bytes, file) => bytes + file.size, 0) > form.dataset.limit) {
      return fail(`That is too much at once. One drop may have ${form.dataset.limit / 2 ** 20} MB.`);
    }
    const body = new FormData();
    body.append("topic", form.elements.topic.value);
    for (const file of files) body.append("files", file);
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    request.upload.onprogress = ({ loaded, total }) => showProgress("Copying…", loaded / total);
    request.onerror = () => fail(UNREACHABLE);
    request.onload = () => {
      if (request.status === 200) follow().catch((error) => fail(error.message));
      else fail(request.response?.problem ?? request.statusText);
    };
    request.open("POST", form.getAttribute("action"));
    request.send(body);
    showProgress("Copying…", 0);
  }

  form.elements.files.addEventListener("change", ({ target }) => upload([...target.files]));
  form.addEventListener("submit", (submit) => (submit.preventDefault(), form.elements.files.click()));
  addEventListener("dragover", (drag) => (drag.preventDefault(), form.classList.add("over")));
  addEventListener("dragleave", () => form.classList.remove("over"));
  addEventListener("drop", (drop) => {
    drop.preventDefault();
    form.classList.remove("over");
    if ([...drop.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
      tell({ problems: ["Drop the files that are in the folder, or a zip file of it."] });
    } else if (!form.querySelector("fieldset").disabled) upload([...drop.dataTransfer.files]);
  });
  if ("loading" in form.dataset) follow().catch((error) => fail(error.message));
}

if (find("#add")) setUpLibrary(find("#add"));
