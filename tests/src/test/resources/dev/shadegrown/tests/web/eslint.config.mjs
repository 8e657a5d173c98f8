import js from "@eslint/js";
import imports from "eslint-plugin-import-x";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    plugins: { imports },
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      // The export joins modules by dropping their imports, so nothing else would check these.
      "imports/named": "error",
      "imports/no-cycle": "error",
      "imports/no-unresolved": "error",
    },
  },
];
