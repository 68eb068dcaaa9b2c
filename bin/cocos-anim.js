#!/usr/bin/env node
const { existsSync } = require("node:fs");
const { bundlePath, load } = require("./launch.js");

if (!existsSync(bundlePath("cli"))) {
  console.error(
    'cocos-anim is not built: in a clone, run "npm ci"; in a project, install the tarball that "npm pack" makes there.',
  );
  process.exit(2);
}

// A script needs a worker, and Node can start there while it loads the command here. A wrong guess costs only time.
const namesScript = process.argv
  .slice(3)
  .some((word) => /(\.[cm]?[jt]s|\.html|\.prefab|\.scene|\.anim|project\.json)$/.test(word));
const earlyWorker = namesScript ? require("./fork-worker.js").forkWorker() : undefined;
load("cli").start(earlyWorker);
