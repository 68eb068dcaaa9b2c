// The loops over pixels, in AssemblyScript. `npm run kernels` compiles them to src/assets/gif.wasm.

export { tallyColors, tallySize, tallyWeights } from "./colors";
// V8 switches to its optimised code only between calls, so long loops go a row a call. Exporting those functions keeps
// the compiler from inlining them.
export {
  allocate,
  backdrop,
  backdropShown,
  bottom,
  clearedBottom,
  clearedLeft,
  clearedRight,
  clearedTop,
  codes,
  dirtyCount,
  eraseRow,
  indices,
  input,
  left,
  loose,
  right,
  show,
  shown,
  showRow,
  states,
  top,
  update,
  updateRow,
  wanted,
} from "./frame-diff";
export { renumber, tallyDirty, tallyDirtyRow, tallyFlats, tallyNeeds, tallySample } from "./histogram";
export { appendCodes, compress, compressRow, prepareRow, startCodes } from "./lzw";
export { forgetMappings, mapDirty, mapRow } from "./mapping";
export { adoptBoxes, errorOnProbes, keepTallyAsProbes, recenter, splitBoxes, startBoxes } from "./quantize";
export { nearest, palette, paletteSize, usePalette } from "./search";
