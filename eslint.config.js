import { readdirSync, readFileSync } from "node:fs";
import js from "@eslint/js";
import support from "@mdn/browser-compat-data" with { type: "json" };
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";

// The scripts of the light page at /join, which must run in the browsers that package.json lists.
const PHONE_SCRIPTS = [
  "elements.js",
  "formula_field.js",
  "play_arms.js",
  "room_device.js",
  "room_connection.js",
  "room_forms.js",
  "room_entry.js",
  "room_screens.js",
  "room_explorer.js",
  "room_phone.js",
  "room_page.js",
];

// The server joins scripts end to end, so one may use what another declares at its top level.
const sharedNames = readdirSync("bandit_app", { recursive: true })
  .filter((path) => path.endsWith(".js"))
  .flatMap((path) => [
    ...readFileSync(`bandit_app/${path}`, "utf8").matchAll(
      /^(?:async )?(?:function|class|const|let) (\w+)/gm,
    ),
  ])
  .map(([, name]) => name);

// eslint-plugin-compat sees only globals. These are the members of elements that an old phone lacks.
function newerMembers() {
  const oldest = { safari_ios: 12, chrome: 70 };
  const isOld = ({ __compat }) =>
    Object.entries(oldest).every(([browser, version]) =>
      [__compat.support[browser]]
        .flat()
        .some(({ version_added: added }) => parseFloat(String(added).replace("≤", "")) <= version),
    );
  const members = Object.entries(support.api)
    .filter(([name]) => /^(HTML\w*Element|Element|Node|Document)$/.test(name))
    .flatMap(([, own]) => Object.entries(own).filter(([name]) => name !== "__compat"));
  const old = new Set(members.filter(([, member]) => isOld(member)).map(([name]) => name));
  return [...new Set(members.map(([name]) => name))].filter((name) => !old.has(name));
}

const HANDLER = "/^on(?!ce$|e$|ly$)[a-z]+$/";
const noHandlers = {
  selector: `AssignmentExpression[left.property.name=${HANDLER}], Property[key.name=${HANDLER}]`,
  message: "Use addEventListener. An on… handler that happens to return false cancels its event.",
};
const NEWER = `/^(${newerMembers().join("|")})$/`;
const noNewerMembers = {
  selector: `MemberExpression[object.name!="Object"][property.name=${NEWER}], CallExpression[callee.property.name="assign"] Property[key.name=${NEWER}]`,
  message: "iOS 12 or Chrome 70 lacks this member of an element.",
};

export default [
  { ignores: ["**/*", "!bandit_app/", "!bandit_app/**"] },
  js.configs.recommended,
  {
    languageOptions: {
      globals: {
        ...globals.browser,
        Plotly: "readonly",
        ...Object.fromEntries(sharedNames.map((name) => [name, "readonly"])),
      },
    },
    rules: {
      "no-control-regex": "off",
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-restricted-syntax": ["error", noHandlers],
      "no-unused-vars": [
        "error",
        { varsIgnorePattern: `^(${sharedNames.join("|")})$`, caughtErrors: "none" },
      ],
    },
  },
  ...[
    compat.configs["flat/recommended"],
    esx.configs["flat/restrict-to-es2018"],
    {
      languageOptions: { sourceType: "script" },
      settings: { "es-x": { aggressive: true } },
      rules: {
        "no-restricted-syntax": ["error", noHandlers, noNewerMembers],
        "es-x/no-regexp-lookbehind-assertions": "error", // ES2018, but not in Safari before 16.4
        // Without types these cannot tell an iterator's methods from an array's. The browser tests delete them.
        ...Object.fromEntries(
          ["every", "filter", "find", "foreach", "map", "reduce", "some"].map((name) => [
            `es-x/no-iterator-prototype-${name}`,
            "off",
          ]),
        ),
      },
    },
  ].map((config) => ({ ...config, files: PHONE_SCRIPTS.map((name) => `**/${name}`) })),
];
