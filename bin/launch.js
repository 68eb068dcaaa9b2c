// Runs a bundle in dist/ from the bytecode that the build saved, which takes a fraction of the time of compiling it.
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const bundlePath = (name) => join(__dirname, `../dist/${name}.cjs`);

/** `name` is "cli" or "worker". Returns what it exports, and what the build needs to save its bytecode. */
function load(name) {
  const filename = bundlePath(name);
  const source = readFileSync(filename);
  // Bytecode suits only the source and the Node that made it, and V8 checks no more of the source than its length.
  const key = require("node:crypto")
    .createHash("sha1")
    .update(source)
    .update(process.version + process.platform + process.arch)
    .digest("hex");
  const bytecode = join(__dirname, `../dist/${name}-${key}.bytecode`);
  const script = new Script(source.toString("latin1"), {
    filename,
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
  const bundle = {};
  script.runInThisContext()(bundle, require, filename);
  return { script, bytecode, ...bundle.exports };
}

module.exports = { bundlePath, load };
