import js from "@eslint/js";

/** @type {import("eslint").Linter.Config[]} */
export default [js.configs.recommended, { files: ["extension.js"], languageOptions: { sourceType: "commonjs" } }];
