export interface Point {
  x: number;
  y: number;
}

/** A point with an optional depth, towards the eye. */
export interface Point3 extends Point {
  z?: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Point, Size {}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** Exactly `from` at 0 and `to` at 1; it extrapolates beyond them. */
export function mix(from: number, to: number, t: number): number {
  return t === 1 ? to : from + (to - from) * t;
}

export function toRadians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

/** The cubic Bezier curve through `a` and `d`, pulled by `b` and `c`. */
export function cubicBezier(a: number, b: number, c: number, d: number, t: number): number {
  const rest = 1 - t;
  return rest ** 3 * a + 3 * t * rest * rest * b + 3 * t * t * rest * c + t ** 3 * d;
}

/** The point at `t` between points `index` and `index + 1` of a cardinal spline. */
export function splinePoint(points: readonly Point[], tension: number, index: number, t: number): Point {
  const at = (offset: number) => points[clamp(index + offset, 0, points.length - 1)] as Point;
  const [before, from, to, after] = [at(-1), at(0), at(1), at(2)];
  const arrival = t * t * (3 - 2 * t);
  const leaving = ((1 - tension) / 2) * t * (1 - t) ** 2;
  const landing = ((1 - tension) / 2) * t * t * (t - 1);
  const along = (axis: "x" | "y") =>
    mix(from[axis], to[axis], arrival) + leaving * (to[axis] - before[axis]) + landing * (after[axis] - from[axis]);
  return { x: along("x"), y: along("y") };
}

export function grown({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

/** The smallest rectangle that holds some points. */
export function boxAround(points: readonly Point[]): Rect {
  if (points.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    bottom = Math.min(bottom, y);
    top = Math.max(top, y);
  }
  return { x: left, y: bottom, width: right - left, height: top - bottom };
}

/** The bottom left corner and the top right one. */
export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [
    { x, y },
    { x: x + width, y: y + height },
  ];
}

/** The area that two rectangles share. */
export function overlapOf(a: Rect, b: Rect): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const up = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return across > 0 && up > 0 ? across * up : 0;
}

/** An affine map: x' = a x + c y + tx, y' = b x + d y + ty. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, tx: number, ty: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** `inner`, then `outer`. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  // Each element is read once, and without an iterator: until V8 has optimised this, both would allocate.
  const { 0: a, 1: b, 2: c, 3: d, 4: tx, 5: ty } = outer;
  const { 0: e, 1: f, 2: g, 3: h, 4: x, 5: y } = inner;
  return [a * e + c * f, b * e + d * f, a * g + c * h, b * g + d * h, a * x + c * y + tx, b * x + d * y + ty];
}

/** Nothing if the map flattens the plane. */
export function invert([a, b, c, d, tx, ty]: Matrix): Matrix | undefined {
  const area = a * d - b * c;
  if (area === 0) return undefined;
  return [d / area, -b / area, -c / area, a / area, (c * ty - d * tx) / area, (b * tx - a * ty) / area];
}

export function transformPoint(matrix: Matrix, { x, y }: Point): Point {
  return { x: matrix[0] * x + matrix[2] * y + matrix[4], y: matrix[1] * x + matrix[3] * y + matrix[5] };
}

/** The upright box around a transformed rectangle. */
export function transformRect(matrix: Matrix, rect: Rect): Rect {
  const corner = transformPoint(matrix, rect);
  const [acrossX, acrossY] = [matrix[0] * rect.width, matrix[1] * rect.width];
  const [upX, upY] = [matrix[2] * rect.height, matrix[3] * rect.height];
  return {
    x: corner.x + Math.min(0, acrossX) + Math.min(0, upX),
    y: corner.y + Math.min(0, acrossY) + Math.min(0, upY),
    width: Math.abs(acrossX) + Math.abs(upX),
    height: Math.abs(acrossY) + Math.abs(upY),
  };
}
