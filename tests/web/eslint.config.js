// Run from the top of the repository, as `npm run lint` does.
import path from "node:path";

import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
// Folders, as served under /site/. Each may import only from itself and those before it.
const LAYERS = [
  "viewer", "viewer/own", "viewer/games/shared", "viewer/games", "api", "parts", "playback", "organiser", "pages", ".",
];

// Searches the text, because no-restricted-imports sees neither JSDoc's @import nor import().
function checkLayers({ cwd, filename, sourceCode, report }) {
  const folder = path.dirname(path.relative(cwd, filename).replace(/^(sdk|server\/web\/site)\//, ""));
  const allowed = LAYERS.slice(0, LAYERS.indexOf(folder) + 1);
  for (const { 1: target, index } of sourceCode.text.matchAll(/\b(?:from |import[ (])["'`]([./][^"'`]*)/g)) {
    if (target.startsWith(".") && allowed.includes(path.dirname(path.join(folder, target)))) continue;
    report({ loc: sourceCode.getLocFromIndex(index), message: `${folder}/ may not import ${target}; see LAYERS.` });
  }
  return {};
}

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 120],
      "max-lines-per-function": ["error", 80],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Build elements with dom.js." })),
      ],
    },
  },
  {
    ignores: ["tests/**", "client/**", "server/worker/**", "sdk/templates/**"],
    plugins: { local: { rules: { layers: { create: checkLayers } } } },
    rules: { "local/layers": "error" },
  },
  { files: ["sdk/viewer/**"], rules: { "no-restricted-globals": ["error", "fetch", "EventSource", "WebSocket"] } },
  {
    files: ["tests/web/**", "server/worker/**", "sdk/templates/javascript/**"],
    languageOptions: { globals: globals.node },
  },
];
