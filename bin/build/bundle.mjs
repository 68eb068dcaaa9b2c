// Bundles the source into dist/: the library as ES modules, the pages, and the command and its worker as one CommonJS file each, which starts sooner.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { globSync } from "tinyglobby";
import { PORTABLE_MATH } from "./portable-math.mjs";

/** Small dependencies that every command needs. Finding and loading their files took a third of the start-up. */
const INLINED = ["commander", "colord", "fastest-levenshtein", "jsonc-parser", "acorn", "acorn-walk", "image-size"];

const common = { bundle: true, platform: "node", target: "node20", logLevel: "warning", ...PORTABLE_MATH };
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

for (const stale of globSync("dist/**/*.{js,bytecode}")) rmSync(stale);
const [{ metafile }] = await Promise.all([
  build({
    ...common,
    entryPoints: {
      cli: "src/cli/start.ts",
      worker: "src/worker.ts",
      "gif-thread": "src/encoders/gif/thread.ts",
      "watchdog-thread": "src/run/pool/watchdog-thread.ts",
    },
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    external: Object.keys(dependencies).filter((name) => !INLINED.includes(name)),
    mainFields: ["module", "main"],
    define: { "import.meta.url": "__filename", COMMAND_FILE: "__filename" },
    supported: { "dynamic-import": false },
    // Each process reads and hashes the file. Names stay, for stack traces and for the classes that scripts see.
    minifyWhitespace: true,
    lineLimit: 120,
    metafile: true,
  }),
  build({
    ...common,
    entryPoints: ["src/index.ts", "src/vitest.ts"],
    outdir: "dist",
    outbase: "src",
    chunkNames: "chunks/[name]-[hash]",
    splitting: true,
    format: "esm",
    packages: "external",
  }),
  build({
    entryPoints: globSync("src/web/*/{page.*,*.html,*.svg}"),
    outdir: "dist/web",
    loader: { ".html": "copy", ".svg": "copy" },
    bundle: true,
    minify: true,
    logLevel: "warning",
  }),
]);
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
for (const name of ["cli", "worker"]) {
  const code = readFileSync(`dist/${name}.cjs`, "utf8")
    // As one function, all in ASCII, V8 takes the file as it is. Decoding and wrapping it took 12 ms in each process.
    .replace(/[\x80-\uffff]/g, escaped)
    // esbuild names each module's initialiser after its file, and V8 makes a hidden class for every such name.
    .replace(/__esm\(\{\s*"[^"]+"/g, "__esm({load");
  writeFileSync(`dist/${name}.cjs`, `(function (module, require, __filename) {${code}\n})`);
  execFileSync(process.execPath, ["bin/build/save-bytecode.cjs", name], { stdio: ["ignore", "ignore", "pipe"] });
}
writeFileSync("dist/cli.licenses.txt", licensesOf(Object.keys(metafile.inputs)));

/** The notices of the packages that these files belong to. */
function licensesOf(files) {
  const folders = new Set(files.flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return Array.from(folders, (folder) => {
    const notice = readdirSync(folder).find((name) => /^licen[sc]e/i.test(name));
    return `The command includes ${folder.split("node_modules/").at(-1)}:\n\n${readFileSync(join(folder, notice), "utf8")}`;
  }).join("\n\n");
}
