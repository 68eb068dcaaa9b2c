import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GifWriter } from "../../src/encoders/gif/writer.js";
import { project, ROOT } from "../support/project.js";
import { drawAll } from "../support/scenes.js";
import { playGif } from "./play-gif.js";

const spinning = (settings) => ({
  fps: 25,
  ...settings,
  nodes: [
    { sprite: "builtin:star", position: [40, 60], scale: 2, run: { moveBy: [200, 10], duration: 2 } },
    { sprite: "builtin:ball", position: [90, 70], scale: 3, run: { rotateBy: 90, duration: 1 } },
  ],
});

/** Its images are large enough to be compressed in two bands. */
const PANNING = `
  var map = new cc.Sprite("map.png");
  map.setPosition(250, 200);
  cc.director.getRunningScene().addChild(map);
  map.runAction(cc.moveBy(1, -90, 40));`;

test.each(["a.json", "a.js"])("%s, encoded on a second thread, has the same bytes as without one", async (name) => {
  const { path, run, read } = project({
    "a.json": spinning({ size: [500, 400], background: "#203040" }),
    "a.js": PANNING,
    "map.png": readFileSync(join(ROOT, "bench/assets/map.png")),
  });
  expect(await run("render", name, "--size", "500x400", "--fps", 25, "-o", "a.gif")).toMatchObject({ status: 0 });

  const parts = [];
  const whole = { x: 0, y: 0, width: 500, height: 400 };
  const writer = new GifWriter({ write: (bytes) => parts.push(bytes.slice()) }, { ...whole, loop: 0, quality: "best" });
  for (const frame of await drawAll(path(name), { size: [500, 400], fps: 25 }))
    writer.add({ ...frame, changed: whole }, 0.04);
  writer.finish(/cocos-anim fingerprint \w{32}/.exec(read("a.gif", "latin1"))[0]);
  expect(Buffer.concat(parts).equals(read("a.gif"))).toBe(true);
});

test("a worker's spare thread serves one GIF after another, and a second at once gets its own", async () => {
  const script = 'cc.director.getRunningScene().addChild(new cc.Sprite("builtin:star"));';
  const { run, read } = project({ "a.js": script, "b.js": script });
  const flags = ["--size", "500x400", "--frames", "0-5", "--jobs", 1];
  expect(await run("render", "a.js", "b.js", ...flags, "-o", "{name}.gif", "-o", "{name}2.gif")).toMatchObject({
    status: 0,
  });

  for (const name of ["a2.gif", "b.gif", "b2.gif"]) expect(read(name)).toEqual(read("a.gif"));
  expect([...playGif(read("a.gif"))]).toHaveLength(1);
});

test("a transparent film shows exactly the pixels that are at least half opaque", async () => {
  const { path, run } = project({ "a.json": spinning({ size: [300, 140], background: "transparent" }) });
  expect(await run("render", "a.json", "-o", "a.gif")).toMatchObject({ status: 0 });
  const opaque = ({ data }) => Buffer.from(new Uint32Array(data.buffer).map((color) => color >>> 31)).toString("hex");
  const played = [...playGif(readFileSync(path("a.gif")))].flatMap((frame) => Array(frame.delay / 4).fill(frame));
  const drawn = await drawAll(path("a.json"));
  expect(played.map((frame, index) => opaque(frame) === opaque(drawn[index]))).toEqual(drawn.map(() => true));
});

test("a scene that fails while the thread is at work ends the command, and leaves no file", async () => {
  const { run, path } = project({
    "a.js": "cc.director.getRunningScene().scheduleOnce(function () { throw new Error('late'); }, 0.5);",
  });
  const { status, stderr } = await run("render", "a.js", "--duration", 1, "-o", "a.gif");
  expect([status, stderr]).toEqual([2, expect.stringContaining("late")]);
  expect(() => readFileSync(path("a.gif"))).toThrow("ENOENT");
});
