// Loads the first view, which takes the splash screen away. The build puts this in the page itself, so it is there to
// report a module that does not arrive.

const PATIENCE_MILLISECONDS = 30_000;

function fail() {
  const notice = document.getElementById("unloaded");
  notice?.removeAttribute("hidden");
  notice?.setAttribute("data-testid", "error");
}

/** @type {{ modules: [name: string, script: string][] }} */
const { modules } = JSON.parse(document.getElementById("manifest")?.textContent ?? "");
// It goes on waiting, since the wifi may only be slow.
setTimeout(fail, PATIENCE_MILLISECONDS);
import(`./${new Map(modules).get("goodhart")}`).then((module) => module.default()).catch(fail);
