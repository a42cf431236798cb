// Takes the user's input while Python is still loading, and dropped files at any time.
"use strict";

{
  const DRAFT = "gridscope.draft";
  const box = document.getElementById("input");
  const page = document.documentElement.dataset;
  const quietly = (action) => {
    try {
      action();
    } catch {
      // Storage is blocked or full.
    }
  };

  // What a later paste pushed out of the box. Python keeps each among the recent inputs.
  window.earlyPastes = [];

  // Only Python can tell a whole input from a piece of one. Until then, several lines are whole.
  const takePaste = (event, text) => {
    const piece = event.target === box && !text.trim().includes("\n");
    if (page.state === "ready" || piece || !text.trim()) return;
    event.preventDefault();
    earlyPastes.push(box.value);
    box.value = text;
    box.scrollTo(0, 0);
  };
  addEventListener("paste", (event) => takePaste(event, event.clipboardData.getData("text")));
  box.addEventListener("beforeinput", (event) => takePaste(event, event.data ?? ""));

  // Nobody has saved that text yet, so it is carried over a reload here.
  quietly(() => {
    box.value ||= sessionStorage.getItem(DRAFT) ?? "";
    sessionStorage.removeItem(DRAFT);
  });
  addEventListener("pagehide", () => {
    if (page.state !== "ready") quietly(() => sessionStorage.setItem(DRAFT, box.value));
  });

  // Someone who comes back to their own input, or by a link to one, has no need of the gallery.
  quietly(() => {
    const hasInput = Object.keys(localStorage).some((key) => key.startsWith("gridscope.input"));
    if (location.hash ? /^#[a-z]/.test(location.hash) : hasInput) page.gallery = "closed";
  });

  // A dropped file goes to the file chooser that its surroundings name, so both take one path.
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    const chooser = document.getElementById(event.target.closest("[data-drop]")?.dataset.drop ?? "file");
    chooser.files = event.dataTransfer.files;
    chooser.dispatchEvent(new Event("change"));
  });

  // boot.js comes first, and cannot report its own absence.
  if (!window.gridscope) page.state = "failed";
}
