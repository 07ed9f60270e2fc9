// Shows a View's picture and readout, and reports drags on the picture.

function render({ model, el }) {
  el.classList.add("margins-screen");
  const picture = document.createElement("img");
  const readout = document.createElement("div");
  [picture.width, picture.height] = model.get("size");
  picture.alt = model.get("alt");
  picture.draggable = false;
  readout.className = "margins-readout";
  readout.setAttribute("role", "status");
  el.append(picture, readout);

  function showPicture() {
    const old = picture.src;
    // The browser keeps the old picture up until the new one is decoded, so nothing flickers.
    picture.src = URL.createObjectURL(new Blob([model.get("png")], { type: "image/png" }));
    URL.revokeObjectURL(old);
  }
  function showReadout() {
    // It may grow but never shrinks, so that the page below stays still.
    readout.style.minHeight = `${readout.offsetHeight}px`;
    readout.innerHTML = model.get("html");
  }
  model.on("change:png", showPicture);
  model.on("change:html", showReadout);
  showPicture();
  showReadout();

  // Synced state, unlike messages, is merged while the kernel is busy, so no backlog builds up.
  function send(name, value) {
    model.set(name, value);
    model.save_changes();
  }
  if (window.devicePixelRatio > 1.2) send("density", Math.min(window.devicePixelRatio, 2));
  if (model.get("draggable")) reportDrags(picture, (drag) => send("drag", drag));

  const watcher = new MutationObserver(() => nameControls(el));
  picture.addEventListener("load", () => {
    nameControls(el);
    const view = el.closest(".margins-view");
    if (view) watcher.observe(view.firstChild, { childList: true, subtree: true });
  }, { once: true });

  return () => {
    watcher.disconnect();
    URL.revokeObjectURL(picture.src);
  };
}

// Each report describes the whole gesture so far, so that skipping some of them loses nothing.
function reportDrags(picture, report) {
  picture.classList.add("margins-draggable");
  let gesture = null;
  function place(event) {
    const box = picture.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  }
  picture.onpointerdown = (event) => {
    if (event.button !== 0) return;
    picture.setPointerCapture(event.pointerId);
    gesture = { id: event.timeStamp, start: place(event) };
    picture.onpointermove(event);
  };
  picture.onpointermove = (event) => gesture && report({ ...gesture, at: place(event) });
  picture.onlostpointercapture = () => (gesture = null);
}

// ipywidgets gives its slider handles and play buttons no names for a screen reader.
function nameControls(el) {
  const view = el.closest(".margins-view");
  for (const handle of view?.querySelectorAll(".noUi-handle") ?? []) {
    const label = handle.closest(".widget-slider").querySelector(".widget-label");
    handle.setAttribute("aria-label", label.textContent);
  }
  view?.querySelectorAll(".widget-play button").forEach((button, i) => {
    button.setAttribute("aria-label", ["Play or pause", "Stop", "Repeat"][i % 3]);
  });
}

export default { render };
