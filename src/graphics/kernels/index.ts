// The loops over pixels, in AssemblyScript. `npm run kernels` compiles them to src/assets/draw.wasm.
// WebAssembly's arithmetic is defined to the last bit, so they give the same pixels on every processor.

export { clear, premultiply, readStraight, unpremultiply } from "./alpha";
export { setBlend } from "./blend";
export { drawGroups, drawQuad, setTarget } from "./quad";
export { setTexture } from "./texture";

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

export function release(address: usize): void {
  heap.free(address);
}
