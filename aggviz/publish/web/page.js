// A published page: a still picture at first, then the live canvas, or else the report.

const element = (id) => document.getElementById(id);
const settings = JSON.parse(element("settings").textContent);
const link = linkIn(settings.linkKeys);
const isResumed = settings.publication.starts_in_lesson && "last" in storedEntries();
const isLinked = Object.keys(link).length > 0;
// The still picture is what a newcomer sees first. It must not pass for a link's scene, or for a reader's own work.
document.documentElement.dataset.state = isLinked || isResumed ? "opening" : "starting";

function startingWords() {
  if (isResumed || "lesson" in link) return "Opening the lesson…";
  return isLinked ? "Opening the scene in this link…" : "Starting. You can drag in a moment…";
}

function showReport(cause) {
  document.documentElement.dataset.state = "report";
  element("progress").textContent = "";
  element("canvas").remove();
  const report = element("report");
  if (!report) {
    element("trouble").textContent = `${cause} The lesson cannot be shown.`;
    return;
  }
  const which = isLinked ? " It shows the page’s first scene, not the one in your link." : "";
  element("trouble").textContent = `${cause} Below is a report, which cannot be edited.${which}`;
  report.outerHTML = report.textContent;
  watchReport(document.querySelector(".live"));
}

// Returns a function that shows a reply.
function goLive(transmit) {
  element("canvas").replaceChildren();
  const canvas = mount(element("canvas"), new Outbox());
  document.documentElement.dataset.state = "live";
  element("progress").textContent = "";
  const firstTitle = document.title;
  let base = null;

  return (reply) => {
    element("trouble").textContent = reply.trouble;
    // A link that could not be opened stays, for the reader to mend.
    const isEdit = base !== null && reply.base !== base;
    if (reply.receipt && !reply.trouble) writeLink(reply.link, reply.fits, isEdit, settings.linkKeys);
    base = reply.base;
    document.title = reply.title ?? firstTitle;
    canvas.update(reply, transmit);
  };
}

function runPython(assets) {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(settings.worker)}`, { type: "module" });
  const ask = (request) => worker.postMessage({ request });
  let show = null;

  function fail(fault) {
    console.error(fault);
    if (show) {
      element("trouble").textContent = "Something went wrong, and your last step may be lost. A reload keeps the rest.";
    } else if (element("canvas")) {
      showReport("Python could not start in this browser.");
    }
  }

  worker.onerror = ({ message }) => fail(message);
  worker.onmessage = ({ data: { reply, fault } }) => {
    if (!reply) return fail(fault);
    show ??= goLive((message) => ask({ message }));
    show(JSON.parse(reply));
  };
  const opening = { publication: settings.publication, address: pageAddress(), query: linkIn(settings.linkKeys) };
  worker.postMessage({ assets, abi: settings.abi, opening, request: {} }, Object.values(assets));
  window.addEventListener("popstate", () => ask({ query: linkIn(settings.linkKeys) }));
}

async function start() {
  if (!window.WebAssembly) return showReport("This browser has no WebAssembly.");
  const addresses = JSON.parse(element("assets").textContent);
  element("assets").remove();
  const progress = element("progress");
  progress.textContent = startingWords();
  let assets;
  try {
    assets = await downloadAssets(addresses, (bytes) => progress.style.setProperty("--done", bytes / settings.bytes));
  } catch (error) {
    console.error(error);
    const isUnserved = location.protocol === "file:";
    return showReport(
      isUnserved
        ? "A published folder is live only from a web server. For a double click, publish one .html file."
        : "The rest of this page did not arrive. A reload will try again.",
    );
  }
  runPython(assets);
}

document.addEventListener("DOMContentLoaded", () => start().catch(() => showReport("This page is damaged or blocked.")));
