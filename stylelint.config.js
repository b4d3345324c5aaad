// The style sheets of the light page at /join, which must work in the browsers that package.json lists.
const PHONE_STYLES = ["play_arms.css", "formula_field.css", "room_phone.css", "room_page.css"];

// An old phone loses nothing by these, or has the part that is used: `overflow: hidden`, the prefixed
// `appearance` and `touch-action: manipulation`. The plugin also takes minmax() for max(), so a rule below checks those.
const HARMLESS = [
  "css-appearance",
  "css-overflow",
  "css-math-functions",
  "css-touch-action",
  "pointer",
  "extended-system-fonts",
  "prefers-color-scheme",
  "prefers-reduced-motion",
];

export default {
  rules: { "property-no-unknown": true },
  overrides: [
    {
      files: PHONE_STYLES.map((name) => `**/${name}`),
      plugins: ["stylelint-no-unsupported-browser-features"],
      rules: {
        "plugin/no-unsupported-browser-features": [true, { ignore: HARMLESS }],
        "function-disallowed-list": ["clamp", "min", "max"],
        "property-disallowed-list": [/^inset/, /-(block|inline)/],
      },
    },
  ],
};
