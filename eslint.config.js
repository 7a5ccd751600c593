import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["crates/web/pages/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Names from demos must stay text." })),
      ],
    },
  },
  {
    files: ["tests/browser/**/*.js", "tools/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
