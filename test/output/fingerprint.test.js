import fc from "fast-check";
import { expect, test } from "vitest";
import { sharingItems } from "../../src/engine/display/same.js";
import { ListFingerprints } from "../../src/run/output/fingerprint.js";

const small = fc.integer({ min: 0, max: 1 });
const items = fc.oneof(
  fc.record(
    { kind: fc.constant("rect"), color: fc.record({ r: small }), blend: small },
    { requiredKeys: ["kind", "color"] },
  ),
  fc.record({ kind: fc.constant("batch"), quads: small.map((value) => Float64Array.of(value)) }),
);

test("a list that shares items with the one before is equal to its own, and has the same fingerprint", () => {
  const agrees = (lists) => {
    const fingerprints = new ListFingerprints();
    let shared = [];
    for (const list of lists) {
      shared = sharingItems(shared, list);
      expect(shared).toEqual(list);
      expect(fingerprints.next(shared)).toBe(new ListFingerprints().next(list));
    }
  };
  fc.assert(fc.property(fc.array(fc.array(items, { maxLength: 3 })), agrees), { seed: 6 });
});

test("only the items that changed are new, and they change the fingerprint", () => {
  const listAt = (x) => [0, x].map((tx) => ({ kind: "rect", matrix: [1, 0, 0, 1, tx, 0] }));
  const before = listAt(1);
  const after = sharingItems(before, listAt(2));
  expect(after.map((item, index) => item === before[index])).toEqual([true, false]);
  const fingerprints = new ListFingerprints();
  expect(fingerprints.next(before)).not.toBe(fingerprints.next(after));
});
