import { appendFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { playGif } from "../../test/gif/play-gif.js";
import { benchFile, cocosAnim, inTemporaryFolder, median } from "./measure.js";
import { PEERS } from "./peers.js";
import { figure, table } from "./table.js";

const FPS = 50;
const ROUNDS = 15;
/** An encoder sits out the other rounds once it has taken so many seconds in all. */
const ENOUGH = 20;

/**
 * `speed` is how many times as fast as each peer we have to be, and `bytes` the most as a share of a peer's.
 * `decibels` is the least PSNR, by default ffmpeg's. With `small`, that quality has to match ffmpeg's size and picture.
 */
export const SCENES = {
  docs: {
    size: { width: 480, height: 320, frames: 150 },
    speed: { "gif-encoder-2": 18, ffmpeg: 1.1 },
    bytes: { "gif-encoder-2": 0.27 },
    decibels: 52,
    small: true,
  },
  busy: {
    size: { width: 800, height: 450, frames: 50 },
    speed: { "gif-encoder-2": 7, ffmpeg: 7 },
    bytes: { ffmpeg: 0.95 },
  },
  pan: {
    size: { width: 640, height: 360, frames: 50 },
    speed: { "gif-encoder-2": 10, ffmpeg: 4 },
    bytes: { ffmpeg: 0.9 },
  },
  sparks: { size: { width: 640, height: 360, frames: 50 }, speed: { "gif-encoder-2": 6 }, megabytes: 300 },
};

/** Two tables: what each encoder made of a scene, and how we stand against the targets. */
export function compareGifs(name) {
  const results = inTemporaryFolder((folder) => race(name, folder));
  const missing = PEERS.filter((peer) => !results.has(peer.name)).map((peer) => peer.name);
  const rows = Array.from(results, ([encoder, { seconds, megabytes, bytes, decibels }]) => [
    encoder,
    ...[seconds, megabytes, bytes / 1000].map(figure),
    decibels.toFixed(2),
  ]);
  return [
    table(["Encoder", "Seconds", "Peak MB", "KB", "PSNR, dB"], rows),
    table(["Measure", "Value", "Target", "Met"], standings(SCENES[name], results)),
    ...(missing.length > 0 ? [`Not installed: ${missing.join(", ")}.`] : []),
  ].join("\n\n");
}

function race(name, folder) {
  const { width, height, frames } = SCENES[name].size;
  const settings = ["--size", `${width}x${height}`, "--fps", FPS, "--frames", `0-${frames - 1}`];
  const render = (...args) => cocosAnim("render", benchFile(`${name}.js`), ...settings, ...args);
  render("-o", `${join(folder, "frames")}/`);
  const pngs = readdirSync(join(folder, "frames")).map((file) => join(folder, "frames", file));
  // The frames stay on disk until the timing is over: starting a command takes longer from a process that holds them.
  const raw = join(folder, "frames.rgba");
  for (const path of pngs.sort()) appendFileSync(raw, PNG.sync.read(readFileSync(path)).data);

  const entrants = [
    { name: "cocos-anim", encode: ({ output }) => render("-o", output) },
    { name: "cocos-anim, small", encode: ({ output }) => render("--quality", "small", "-o", output) },
    ...PEERS.filter((peer) => peer.isInstalled()),
  ].map((entrant, index) => ({ ...entrant, output: join(folder, `${index}.gif`), runs: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { encode, output, runs } of entrants) {
      if (runs.reduce((sum, { seconds }) => sum + seconds, 0) > ENOUGH) continue;
      rmSync(output, { force: true });
      runs.push(encode({ raw, pngs, output, width, height, frames, fps: FPS }));
    }
  }
  const originals = pngs.map((path) => PNG.sync.read(readFileSync(path)).data);
  return new Map(
    entrants.map(({ name, output, runs }) => {
      const gif = readFileSync(output);
      return [name, { ...median(runs), bytes: gif.length, decibels: psnr(gif, originals) }];
    }),
  );
}

/** Over the red, green and blue of all frames together. Each original is compared with what the GIF shows at its time. */
function psnr(gif, originals) {
  let [sum, next, clock] = [0, 0, 0];
  for (const { data, delay } of playGif(gif)) {
    clock += delay;
    for (; next < originals.length && (next * 100) / FPS < clock; next++) sum += squaredError(data, originals[next]);
  }
  if (next < originals.length) throw new Error(`a GIF lasts ${next} frames, not ${originals.length}`);
  return 10 * Math.log10((255 ** 2 * originals.length * originals[0].length * 0.75) / sum);
}

function squaredError(a, b) {
  let sum = 0;
  for (let at = 0; at < a.length; at++) if (at % 4 !== 3) sum += (a[at] - b[at]) ** 2;
  return sum;
}

function standings({ speed, bytes = {}, decibels, megabytes, small: judgesSmall }, results) {
  const [ours, small, ffmpeg] = ["cocos-anim", "cocos-anim, small", "ffmpeg"].map((name) => results.get(name));
  const rows = [];
  const add = (name, value, bound, limit) => {
    if (Number.isNaN(value + limit)) return;
    const isMet = bound === "at least" ? value >= limit : value <= limit;
    rows.push([name, value.toFixed(2), `${bound} ${Number(limit.toFixed(2))}`, isMet ? "yes" : "NO"]);
  };
  for (const [peer, least] of Object.entries(speed))
    add(`Speed against ${peer}`, results.get(peer)?.seconds / ours.seconds, "at least", least);
  for (const [peer, most] of Object.entries(bytes))
    add(`Bytes as a share of ${peer}'s`, ours.bytes / results.get(peer)?.bytes, "at most", most);
  add("PSNR, dB", ours.decibels, "at least", decibels ?? ffmpeg?.decibels);
  add("Peak memory, MB", ours.megabytes, "at most", megabytes);
  if (judgesSmall) {
    add("Small: bytes as a share of ffmpeg's", small.bytes / ffmpeg?.bytes, "at most", 1);
    add("Small: PSNR, dB", small.decibels, "at least", ffmpeg?.decibels);
  }
  return rows;
}
