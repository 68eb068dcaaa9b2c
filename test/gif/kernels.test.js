import fc from "fast-check";
import { expect, test } from "vitest";
import { BandHelper } from "../../src/encoders/gif/compressor.js";
import { createKernels } from "../../src/encoders/gif/kernels.js";
import { paletteInUse, useColors } from "../../src/encoders/gif/palette.js";
import { GifWriter } from "../../src/encoders/gif/writer.js";
import { seededRandom } from "../../src/engine/core/random.js";
import { playGif } from "./play-gif.js";

const distance = (a, b) =>
  [0, 8, 16].reduce((sum, shift) => sum + (((a >> shift) & 255) - ((b >> shift) & 255)) ** 2, 0);

test("the search finds the first of the nearest colours, in any palette", () => {
  const kernels = createKernels({ width: 1, height: 1 }, undefined);
  const cases = fc.record({
    length: fc.constantFrom(1, 3, 8, 9, 64, 65, 73, 200, 255),
    // A narrow range makes ties, and many colours of one brightness.
    range: fc.constantFrom(7, 40, 256),
    seed: fc.nat(),
  });
  const isNearest = ({ length, range, seed }) => {
    const random = seededRandom(seed);
    const pick = (limit) => [0, 8, 16].reduce((color, shift) => color | ((random() * limit) << shift), 255 << 24);
    useColors(
      kernels,
      Array.from({ length }, () => pick(range)),
    );
    const { colors } = paletteInUse(kernels);
    for (let count = 0; count < 60; count++) {
      const color = pick(count % 4 === 0 ? 256 : range);
      const distances = Array.from(colors, (each) => distance(each, color));
      expect(kernels.run.nearest(color)).toBe(distances.indexOf(Math.min(...distances)));
    }
  };
  fc.assert(fc.property(cases, isNearest), { seed: 5, numRuns: 80 });
});

const SCREEN = { x: 0, y: 0, width: 401, height: 303 };

/** Noise in a box that moves, over a background. Some pixels of the box stay as they were. */
function noisyFilm(background) {
  const random = seededRandom(3);
  const words = new Int32Array(SCREEN.width * SCREEN.height).fill(background);
  return [0, 1, 2, 3].map((frame) => {
    for (let at = 0; at < words.length; at++) {
      const [x, y] = [at % SCREEN.width, Math.floor(at / SCREEN.width)];
      if (x < 5 * frame || x > 380 + frame || y < 3 * frame || y > 290) words[at] = background;
      else if (frame === 0 || random() < 0.9) words[at] = (random() * 2 ** 24) | (255 << 24);
    }
    return words.slice();
  });
}

function encode(film, offer) {
  const parts = [];
  const writer = new GifWriter({ write: (bytes) => parts.push(bytes.slice()) }, { ...SCREEN, quality: "best" }, offer);
  for (const { buffer } of film) writer.add({ ...SCREEN, data: new Uint8Array(buffer), changed: SCREEN }, 0.02);
  writer.finish("a stamp");
  return Buffer.concat(parts);
}

test.each([
  ["an opaque", 0xff605040],
  ["a transparent", 0],
])("over %s background, an image in two bands has the same bytes whoever compresses the lower", (_name, background) => {
  const film = noisyFilm(background);
  const alone = encode(film);
  const helper = new BandHelper();
  const offers = [];
  const helpers = {
    prompt: (band) => helper.take(band),
    absent: (band) => offers.push(band),
    late: (band) => helper.take({ ...band, ticket: band.ticket + 1, slack: 0 }),
    failing: (band) => expect(() => helper.take({ ...band, palette: undefined })).toThrow(TypeError),
  };
  for (const [name, offer] of Object.entries(helpers)) expect(encode(film, offer).equals(alone), name).toBe(true);
  expect(offers).toHaveLength(3);
  // The helper's work is really used.
  expect(encode(film, (band) => helper.take({ ...band, slack: 0 })).equals(alone)).toBe(false);

  const shown = [...playGif(alone)].map(({ data }) => new Int32Array(data.buffer));
  for (let frame = 1; frame < film.length; frame++) {
    const isWrong = (color, at) =>
      film[frame][at] === film[frame - 1][at] && background !== 0
        ? color !== shown[frame - 1][at]
        : distance(color, film[frame][at]) > 70 ** 2 || color >>> 24 !== film[frame][at] >>> 24;
    expect(shown[frame].filter(isWrong)).toHaveLength(0);
  }
});
