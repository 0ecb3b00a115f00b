// `.ci/scripts` lints with this.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // The pages join these into one script, so each says in comments what it takes from the others and gives to them.
  { files: ["assets/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
