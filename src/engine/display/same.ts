import type { DisplayList } from "./display-list.js";

/** Compares plain data. A picture or a shader counts by its content. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  // Most values are equal numbers, which are not worth a call.
  if (Array.isArray(a) || ArrayBuffer.isView(a)) {
    const first = a as ArrayLike<unknown>;
    const second = b as ArrayLike<unknown>;
    if (first.length !== second.length) return false;
    for (let at = 0; at < first.length; at++)
      if (first[at] !== second[at] && !isSame(first[at], second[at])) return false;
    return true;
  }
  if ("digest" in a && "path" in a) return "digest" in b && a.digest === b.digest;
  for (const key in a) {
    const first = a[key as keyof object];
    const second = b[key as keyof object];
    if (first !== second && !isSame(first, second)) return false;
  }
  for (const key in b) if (!(key in a)) return false;
  return true;
}

/** A list whose unchanged items are the very objects of the list before, so that later steps can skip them at once. */
export function sharingItems(before: DisplayList, items: DisplayList): DisplayList {
  return items.map((item, index) => {
    const old = before[index];
    return old && isSame(old, item) ? old : item;
  });
}
