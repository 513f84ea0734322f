import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["corpus/cases/", "**/testdata/", ".tools/", "bin/", "dist/", "**/.pagereel/"] },
  js.configs.recommended,
  { files: ["**/*.cjs", "**/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      // Go joins some scripts into one, so their top-level names cross files. tsc checks those.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_" }],
    },
  },
];
