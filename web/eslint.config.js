import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "engine", "src/generated", "test-results"] },
  js.configs.recommended,
  { files: ["scripts/*.js"], languageOptions: { globals: { URL: "readonly" } } },
  { files: ["public/*.js"], languageOptions: { globals: { self: "readonly", caches: "readonly", fetch: "readonly" } } },
  { files: ["tests/**/*.ts", "*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
);
