// Every loop over pixels is a kernel: AssemblyScript in ./kernels, compiled to WebAssembly. As JavaScript they were
// half as fast, and a short animation was over before V8 had optimised them. All decisions are made in TypeScript.

import { readFileSync } from "node:fs";
import type { Color } from "../../engine/core/values/color.js";
import type { Size } from "../../engine/core/values/geometry.js";
import { packageFile } from "../../files/package-files.js";

type Edge = "left" | "top" | "right" | "bottom";
type Global = "dirtyCount" | "tallySize" | "paletteSize" | Edge | `cleared${Capitalize<Edge>}`;

const PIXEL_TABLES = ["input", "wanted", "shown", "backdrop", "backdropShown", "codes"] as const;
type Table = (typeof PIXEL_TABLES)[number] | "palette" | "tallyColors" | "tallyWeights";
const BYTE_TABLES = ["indices", "loose", "states"] as const;
type ByteTable = (typeof BYTE_TABLES)[number];

/** What the kernels export. Each is described where it is defined. The value of a table is its address. */
interface Exports extends Record<Global | Table | ByteTable, { value: number }> {
  readonly memory: { buffer: ArrayBuffer };
  allocate(width: number, height: number, matte: number): void;
  update(left: number, top: number, right: number, bottom: number, inputLeft: number, inputWidth: number): number;
  eraseRow(y: number, from: number, to: number): void;
  show(): void;
  usePalette(length: number): void;
  nearest(color: number): number;
  tallyDirty(most: number): number;
  renumber(): number;
  tallyFlats(colors: number, left: number, top: number, right: number, bottom: number, step: number): void;
  tallyNeeds(step: number): void;
  tallySample(count: number, seed: number): number;
  startBoxes(): void;
  splitBoxes(count: number): number;
  adoptBoxes(): void;
  recenter(fixed: number): void;
  keepTallyAsProbes(): void;
  errorOnProbes(): number;
  forgetMappings(): void;
  mapDirty(care: number): void;
  startCodes(): void;
  compress(bits: number, slack: number, fromRow: number, toRow: number): number;
  appendCodes(length: number): number;
}

/** The kernels of one GIF, and their tables. */
export interface Kernels extends Readonly<Record<Table, Int32Array> & Record<ByteTable, Uint8Array>> {
  readonly run: Exports;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Exports };
};

/** Shared, so that later GIFs run the code that V8 has optimised during earlier ones. */
let compiled: object | undefined;

export function createKernels({ width, height }: Size, matte: Color | undefined): Kernels {
  compiled ??= new WebAssembly.Module(readFileSync(packageFile("src/assets", "gif.wasm")));
  const run = new WebAssembly.Instance(compiled).exports;
  run.allocate(width, height, matte ? matte.r | (matte.g << 8) | (matte.b << 16) | (255 << 24) : 0);
  const { buffer } = run.memory;
  const view = (name: Table, length?: number) => [name, new Int32Array(buffer, run[name].value, length)];
  return {
    run,
    ...Object.fromEntries([
      ...BYTE_TABLES.map((name) => [name, new Uint8Array(buffer, run[name].value, width * height)]),
      ...PIXEL_TABLES.map((name) => view(name, width * height)),
      ...(["palette", "tallyColors", "tallyWeights"] as const).map((name) => view(name)),
    ]),
  };
}
