// It stands outside the bundle, so that the command can start a worker before it has loaded.
const { spawn } = require("node:child_process");
const { availableParallelism } = require("node:os");

/** V8 has four threads for compiling and collecting, however few the cores, and they would crowd out the scene. */
const helpers = Math.min(4, Math.max(1, availableParallelism() - 1));

exports.forkWorker = () =>
  spawn(process.execPath, [`--v8-pool-size=${helpers}`, require.resolve("./worker.js"), String(process.pid)], {
    stdio: ["inherit", "inherit", "inherit", "pipe", "pipe"],
    // Reading these certificates takes longer than the rest of Node's start, and a scene cannot wait for a network.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    // In a group of its own, so that Ctrl-C reaches only the parent, and so that whatever a scene starts ends with it.
    detached: process.platform !== "win32",
  });
