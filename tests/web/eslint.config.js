import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { "no-redeclare": ["error", { builtinGlobals: false }] } },
  { files: ["tests/web/*.js"], languageOptions: { globals: globals.node } },
  { files: ["crates/checker/assets/tracers/*.js"], languageOptions: { globals: globals.node, sourceType: "commonjs" } },
];
