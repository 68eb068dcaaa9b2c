import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Loads one of our dependencies when it is first needed. */
export const requireLazily = createRequire(import.meta.url);

/** The build defines it in the command's own files, which lie in dist/. Asking Node takes 3 ms in every thread. */
declare const COMMAND_FILE: string | undefined;

/** A file that ships with the package, whether this runs from the source or from a bundle. */
export function packageFile(...segments: string[]): string {
  const atRoot =
    typeof COMMAND_FILE === "string" ? dirname(COMMAND_FILE) : requireLazily.resolve("cocos-anim/package.json");
  return join(dirname(atRoot), ...segments);
}

/** A file of one of the pages in src/web, as the build has bundled it. */
export function pageFile(page: "preview" | "report" | "gallery", name: string): string {
  return readFileSync(packageFile("dist/web", page, name), "utf8");
}
