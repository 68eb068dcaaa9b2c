// Renders with a bundle, then saves the bytecode of every function that this needed, for bin/launch.js.
const { mkdtempSync, renameSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { load } = require("../launch.js");

const folder = mkdtempSync(join(tmpdir(), "cocos-anim-build-"));
const output = join(folder, "{name}.gif");
const name = process.argv.pop();
const { script, bytecode, start, render } = load(name);
const starter = "src/assets/starters/starter.json";
if (name === "worker") for (const scene of [starter, "bench/docs.js"]) render(scene, { output, onWarning() {} });
else {
  process.argv.push("render", starter, "-o", output);
  start();
}
process.on("exit", () => {
  rmSync(folder, { recursive: true, force: true });
  writeFileSync(`${bytecode}.new`, script.createCachedData());
  renameSync(`${bytecode}.new`, bytecode);
});
