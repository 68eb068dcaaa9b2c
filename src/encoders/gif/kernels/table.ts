/** An array of `T` at a fixed address, read and written as `i32`. Nothing checks its bounds. */
@unmanaged
export class Table<T> {
  @inline
  addressOf(index: i32): usize {
    return changetype<usize>(this) + (usize(index) << alignof<T>());
  }

  /** The same memory, from an index on. */
  @inline
  from(index: i32): Table<T> {
    return changetype<Table<T>>(this.addressOf(index));
  }

  @inline
  @operator("[]")
  get(index: i32): i32 {
    return i32(load<T>(this.addressOf(index)));
  }

  @inline
  @operator("[]=")
  set(index: i32, value: i32): void {
    store<T>(this.addressOf(index), value);
  }

  @inline
  fillBytes(value: i32, index: i32, byteCount: i32): void {
    memory.fill(this.addressOf(index), u8(value), byteCount);
  }
}

/** Four bytes from an index on, a lane each. */
// @inline
export function fourBytes(table: Table<u8>, index: i32): v128 {
  return i32x4.extend_low_i16x8_u(v128.load8x8_u(table.addressOf(index)));
}

/** Room for the widest row, and for the last four pixels to reach past it. */
export const ROW_PIXELS = 8196;

const PAGE_BYTES = 65536;

let freeAddress = 0;

/** A new table with an element for each pixel. It has three rows to spare on either side, for reads past the edge. */
export function pixelTable<T>(width: i32, height: i32): Table<T> {
  const margin = 4 * (3 * width + 4);
  const address = (max(freeAddress, i32(__heap_base)) + margin + 15) & ~15;
  freeAddress = address + width * height * i32(sizeof<T>());
  memory.grow((freeAddress + margin) / PAGE_BYTES + 1 - memory.size());
  return changetype<Table<T>>(address);
}
