import { createRequire } from "node:module";
import compat from "eslint-plugin-compat";
import globals from "globals";

const CHROMIUM = 76;
const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

// The plugin cannot tell an object's type, so it misses a new method such as `replaceChildren`.
// This lists the names that only newer versions have on the types that the scripts use.
const types = [
  ...["Array", "Map", "Object", "Promise", "Set", "String"].map((name) => data.javascript.builtins[name]),
  ...["Document", "Element", "Event", "HTMLElement", "Node"].map((name) => data.api[name]),
];
const members = types.flatMap(Object.entries).filter(([name]) => name !== "__compat");
const isOldEnough = (member) =>
  [member.__compat.support.chrome].flat().some((one) => parseInt(one.version_added) <= CHROMIUM);
const oldNames = members.filter(([, member]) => isOldEnough(member)).map(([name]) => name);
const newNames = members.map(([name]) => name).filter((name) => !oldNames.includes(name));

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2019, globals: globals.browser },
    rules: {
      "no-undef": "error",
      "no-unused-vars": "error",
      "no-restricted-properties": [
        "error",
        ...[...new Set(newNames)].map((property) => ({
          property,
          message: `Chromium ${CHROMIUM} lacks it.`,
        })),
      ],
    },
  },
];
