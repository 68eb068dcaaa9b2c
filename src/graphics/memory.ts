import { readFileSync } from "node:fs";
import { packageFile } from "../files/package-files.js";
import type { Texture } from "./raster.js";

/** What ./kernels exports. Each is described where it is defined. */
interface Kernels {
  readonly memory: { buffer: ArrayBuffer };
  allocate(bytes: number): number;
  release(address: number): void;
  premultiply(to: number, from: number, count: number): void;
  clear(to: number, stride: number, width: number, height: number): void;
  readStraight(to: number, from: number, stride: number, width: number, height: number): void;
  setTarget(origin: number, rowBytes: number, x: number, y: number, width: number, height: number): void;
  setTexture(address: number, width: number, height: number, isSmooth: boolean, ...source: number[]): void;
  setBlend(mode: number, isByAlpha: boolean): void;
  drawQuad(...matrixAndColor: number[]): void;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernels };
};

/** Shared, so that later films run the code that V8 has optimised during earlier ones. */
let compiled: object | undefined;

/** Beyond this many texels, the copies of textures are dropped and made again as they are needed. */
const MAX_TEXELS = 1 << 26;

/** The drawing kernels of one film, and the pixels that they can reach. Addresses are in bytes. */
export class PixelMemory {
  readonly kernels: Kernels;
  readonly #textures = new Map<Texture, number>();
  #texels = 0;
  #words = new Int32Array(0);

  constructor() {
    compiled ??= new WebAssembly.Module(readFileSync(packageFile("src/assets", "draw.wasm")));
    this.kernels = new WebAssembly.Instance(compiled).exports;
  }

  /** All of it, a pixel to a number. It is valid until the next allocation. */
  get words(): Int32Array {
    if (this.#words.length === 0) this.#words = new Int32Array(this.kernels.memory.buffer);
    return this.#words;
  }

  /** The kernels read up to a row and four pixels past the end. */
  allocate(width: number, height: number): number {
    return this.kernels.allocate(4 * (width * (height + 1) + 4)) >>> 0;
  }

  /** Room for some pixels, until `use` returns or its promise resolves. They start as anything. */
  borrow<T>(width: number, height: number, use: (address: number) => T): T {
    const address = this.allocate(width, height);
    const released = <Result>(result: Result) => {
      this.kernels.release(address);
      return result;
    };
    const result = use(address);
    return result instanceof Promise ? (result.then(released) as T) : released(result);
  }

  /** Where a copy of the texture is, until the next call. */
  addressOf(texture: Texture): number {
    const known = this.#textures.get(texture);
    if (known) return known;
    if (this.#texels > MAX_TEXELS) for (const each of this.#textures.keys()) this.forget(each);
    const address = this.allocate(texture.width, texture.height);
    this.words.set(texture.texels, address / 4);
    this.#textures.set(texture, address);
    this.#texels += texture.texels.length;
    return address;
  }

  /** Drops the copy of a texture, if there is one. */
  forget(texture: Texture): void {
    const address = this.#textures.get(texture);
    if (!address) return;
    this.kernels.release(address);
    this.#textures.delete(texture);
    this.#texels -= texture.texels.length;
  }
}
