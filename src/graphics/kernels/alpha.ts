// An opaque pixel is the same straight and premultiplied. A stride is the bytes from one row to the next.

export function clear(to: usize, stride: usize, width: i32, height: i32): void {
  for (let row = 0; row < height; row++) memory.fill(to + row * stride, 0, width << 2);
}

/** Copies a rectangle into rows with no gap between them. */
export function readStraight(to: usize, from: usize, stride: usize, width: i32, height: i32): void {
  for (let row = 0; row < height; row++) unpremultiply(to + 4 * row * width, from + row * stride, width);
}

/** Rounds as the canvas does. */
export function unpremultiply(to: usize, from: usize, count: i32): void {
  memory.copy(to, from, count << 2);
  const end = to + (count << 2);
  for (let at = nextTranslucent(to, end); at < end; at = nextTranslucent(at + 4, end)) {
    const color = f32x4.mul(channelsAt(at), f32x4.splat(1 / f32(255)));
    const alpha = f32x4.extract_lane(color, 3);
    storeColor(at, f32x4.mul(f32x4.mul(color, f32x4.splat(alpha > 0 ? 1 / alpha : 0)), f32x4.splat(255)));
  }
}

export function premultiply(to: usize, from: usize, count: i32): void {
  memory.copy(to, from, count << 2);
  const end = to + (count << 2);
  for (let at = nextTranslucent(to, end); at < end; at = nextTranslucent(at + 4, end)) {
    storeColor(at, f32x4.mul(channelsAt(at), f32x4.splat(f32(load<u8>(at, 3)) / 255)));
  }
}

/** Passes over opaque and empty pixels. It may give an address past `end`. */
// @inline
function nextTranslucent(start: usize, end: usize): usize {
  let at = start;
  for (; at < end; at += 16) {
    const pixels = v128.load(at);
    const isOpaque = i32x4.ge_u(pixels, i32x4.splat(0xff000000));
    const plain = i32x4.bitmask(v128.or(isOpaque, i32x4.eq(pixels, i32x4.splat(0))));
    if (plain !== 15) return at + (ctz(~plain) << 2);
  }
  return at;
}

// @inline
function channelsAt(at: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(at))));
}

/** Leaves the pixel's alpha as it is. */
// @inline
function storeColor(at: usize, channels: v128): void {
  const whole = i32x4.trunc_sat_f32x4_s(f32x4.nearest(channels));
  const halves = i16x8.narrow_i32x4_s(whole, whole);
  const color = i32x4.extract_lane(i8x16.narrow_i16x8_u(halves, halves), 0);
  store<i32>(at, (color & 0xffffff) | (load<i32>(at) & 0xff000000));
}
