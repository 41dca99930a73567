// The fields, menus and buttons that Python drew with a Form. Each reports its value, and Python decides what it means.

// Long enough for the second half of a double click.
const STEADY_MS = 550;
// A paragraph is sent once its writer pauses, so that a closed tab cannot lose it.
const PAUSE_MS = 800;
const TEXT_FIELD = "[type=text], textarea";

function readAsBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

// Call `redrawn` after a redraw, to show what Python holds. `finish` sends whatever is half typed.
// `steadyFor` says for how long the rows must not move, as a new message would move them from under a click.
function watchFields(root, post, signal) {
  // The field whose text Python has not been told of, and the controls whose message is still on its way.
  let typing = null;
  const unanswered = new Set();
  let steadyUntil = 0;
  let pausing = null;

  function send(control, value) {
    const { control: key, place } = control.dataset;
    unanswered.add(control);
    post({ kind: "control", key, place, value, typed: control.matches(TEXT_FIELD) });
  }

  function finish() {
    const field = typing;
    if (!field) return;
    typing = null;
    send(field, field.value);
    // The next entry can be typed at once. Python gives wrong text a row of its own.
    if ("fresh" in field.dataset) field.value = "";
  }

  async function sendFile(input) {
    const [file] = input.files;
    if (!file) return;
    input.closest("[popover]")?.hidePopover();
    const content = file.size > Number(input.dataset.mostBytes) ? null : await readAsBase64(file);
    send(input, { name: file.name, size: file.size, content });
    // So that the same file can be chosen again once it is mended.
    input.value = "";
  }

  root.addEventListener("input", ({ target }) => {
    if (!target.matches(TEXT_FIELD) || !target.dataset.control) return;
    if (typing !== target) finish();
    typing = target;
    clearTimeout(pausing);
    if (target.matches("textarea") && target.value.trim()) {
      pausing = setTimeout(() => typing === target && send(target, target.value), PAUSE_MS);
    }
  });
  root.addEventListener("pointerdown", ({ target }) => {
    if (!target.closest(".list")) steadyUntil = 0;
  });
  root.addEventListener("mousedown", ({ target }) => {
    if (typing && target !== typing && target.closest(".list")) steadyUntil = performance.now() + STEADY_MS;
  });
  root.addEventListener("focusout", ({ target }) => {
    // A look at another window is no end to the typing.
    if (target === typing && root.getRootNode().activeElement !== target) finish();
  });
  // A reload must not lose a lesson's last words. The host keeps what is unanswered.
  window.addEventListener("beforeunload", () => typing?.closest("[data-page]") && finish(), { signal });
  root.addEventListener("change", ({ target }) => {
    if (target.matches("select[data-control]")) send(target, target.value);
    else if (target.matches("[data-control][type=checkbox]")) send(target, target.checked);
    else if (target.matches("[data-control][type=file]")) sendFile(target);
  });
  root.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button");
    const control = button?.closest("[data-control]");
    // By the second click of two, another row may have moved under the pointer.
    if (!control || (detail > 1 && "once" in button.dataset)) return;
    finish();
    send(control, button.value);
    if (!("stay" in button.dataset)) button.closest("[popover]")?.hidePopover();
  });
  root.addEventListener("keydown", (event) => {
    const field = event.target;
    if (!field.matches(TEXT_FIELD)) return;
    // Keys belong to the field, and not to the host's shortcuts. Once its text is sent, undo is the scene's.
    if (field === typing || !(event.ctrlKey || event.metaKey)) event.stopPropagation();
    if (event.isComposing) return;
    if (event.key === "Enter" && field.type === "text") finish();
    if (event.key !== "Escape") return;
    if (field === typing) field.value = field.defaultValue;
    else root.querySelector(`[data-control="${field.dataset.control}/discard"]`)?.click();
    typing = null;
  });

  function showText(field) {
    if (field.value === field.defaultValue) return;
    const isSelected = field.matches(":focus") && field.selectionEnd - field.selectionStart === field.value.length;
    const wasEmpty = !field.value;
    field.value = field.defaultValue;
    if (isSelected && !wasEmpty) field.select();
  }

  function redrawn(settled) {
    if (settled) unanswered.clear();
    if (typing && !typing.isConnected) finish();
    for (const control of root.querySelectorAll(":is(input, textarea, select)[data-control]")) {
      if (control === typing || unanswered.has(control)) continue;
      if (control.matches(TEXT_FIELD)) showText(control);
      else if (control.type === "checkbox") control.checked = control.defaultChecked;
      else if (control.options) showChoice(control);
    }
  }

  return { redrawn, finish, steadyFor: () => steadyUntil - performance.now() };
}

function showChoice(menu) {
  const chosen = menu.querySelector("[selected]");
  if (chosen && !chosen.selected) chosen.selected = true;
}
