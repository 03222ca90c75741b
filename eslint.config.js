import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "test-results/", "**/static/"] },
  js.configs.recommended,
  {
    files: ["**/*.{js,jsx}"],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-len": ["error", { code: 100 }],
      // ESLint 9 does not see that JSX uses a component. tsc does, and reports the unused ones.
      "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]" }],
    },
  },
  { files: ["web/**", "examples/**", "tests/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["*.js", "**/build.js", "bench/**", "tests/**"],
    languageOptions: { globals: globals.node },
  },
];
