import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "target/", "test-results/"] },
  js.configs.recommended,
  { files: ["web/**"], languageOptions: { globals: { ...globals.browser, ...globals.serviceworker, ASSETS: "readonly", PACKS: "readonly" } } },
  {
    ignores: ["web/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    // Playwright reads a fixture's needs from its destructured first parameter, even when it has none.
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
];
