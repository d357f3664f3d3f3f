// Starts the page's modules, which it holds as text, since a page that is a file may import no other file.

const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
/** @type {Map<string, string>} */
const addresses = new Map();

/**
 * @param {string} path
 * @returns {string} An address from which that module can be imported.
 */
function addressOf(path) {
  /** @type {(whole: string, relative: string) => string} */
  const link = (_, relative) => `from "${addressOf(new URL(relative, `file:///${path}`).pathname.slice(1))}";`;
  const source = () => data.modules[path].replace(/from "(\.[^"]*)";/g, link);
  const address = addresses.get(path) ?? URL.createObjectURL(new Blob([source()], { type: "text/javascript" }));
  addresses.set(path, address);
  return address;
}

/** @param {string} path */
const load = (path) => import(addressOf(path));

(await load("page/main.js")).show(data, load);
