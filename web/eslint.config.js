import js from "@eslint/js";
import typescript from "typescript-eslint";

/** @type {import("eslint").Linter.Config[]} */
export default [js.configs.recommended, ...typescript.configs.strict];
