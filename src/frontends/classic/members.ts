// Helpers that put Cocos's methods and properties on classes and objects.
import { STAGE } from "../../engine/core/internal.js";
import { unsupported } from "../../engine/core/problem.js";
import type { Staged } from "../../engine/core/staged.js";

/** Scripts may do anything to their classes. */
// biome-ignore lint/suspicious/noExplicitAny: this is the boundary to untyped game code
export type Loose = any;

/** Methods and accessors to add to a class. */
export type Members = ThisType<Loose> & object;

/** Marks a function or a setter as "inert" or "missing", for the reference to list. */
export const STATUS = Symbol("status");

/** Adds methods and accessors as a class body would. */
export function define(target: object, members: Members): void {
  const descriptors: Record<PropertyKey, PropertyDescriptor> = Object.getOwnPropertyDescriptors(members);
  for (const key of Reflect.ownKeys(descriptors))
    Object.defineProperty(target, key, { ...descriptors[key], enumerable: false });
}

/** The same for one method. */
export function defineMethod(target: object, name: string, value: unknown): void {
  Object.defineProperty(target, name, { value, writable: true, enumerable: false, configurable: true });
}

/** Adds a property that is read and written through these functions. */
export function defineAccessor(
  target: object,
  name: string,
  read: (self: Loose) => unknown,
  write: (self: Loose, value: Loose) => void,
): void {
  Object.defineProperty(target, name, {
    configurable: true,
    get() {
      return read(this);
    },
    set(value) {
      write(this, value);
    },
  });
}

/** Adds older names of methods. Each calls the newer method, even a subclass's, with at most `count` arguments. */
export function defineAliases(target: object, aliases: Record<string, [method: string, count: number]>): void {
  for (const [alias, [method, count]] of Object.entries(aliases)) {
    define(target, {
      [alias](...args: unknown[]) {
        return this[method](...args.slice(0, count));
      },
    });
  }
}

/** "a b c" as `["a", "b", "c"]`. */
export function words(list: string): string[] {
  return list.split(/\s+/).filter(Boolean);
}

/** "A B C" as `{ A: 0, B: 1, C: 2 }`. */
export function enumOf(names: string): Record<string, number> {
  return Object.fromEntries(words(names).map((name, index) => [name, index]));
}

/** Methods that are accepted and do nothing. `answers` are those that have to return something. */
export function inert(names: string, answers: Record<string, unknown> = {}): Record<string, () => unknown> {
  const results = [...words(names).map((name) => [name, undefined] as const), ...Object.entries(answers)];
  return Object.fromEntries(
    results.map(([name, result]) => [name, Object.assign(() => result, { [STATUS]: "inert" })]),
  );
}

/** Methods of `owner` that Cocos has and we lack. */
export function missing(owner: string, names: string): Record<string, () => never> {
  return Object.fromEntries(words(names).map((name) => [name, unsupportedMethod(`${owner}.${name}`)]));
}

/** Properties of `owner` that we lack. Each keeps Cocos's default, and setting another value fails by name. */
export function missingProperties(target: object, owner: string, defaults: Record<string, unknown>): void {
  for (const [name, usual] of Object.entries(defaults)) {
    const refuse = unsupportedMethod(`${owner}.${name}`);
    const set = Object.assign((value: unknown) => void (value === usual || refuse()), { [STATUS]: "missing" });
    Object.defineProperty(target, name, { get: () => usual, set, configurable: true });
  }
}

/** Properties that Cocos only lets be read. It ignores a write, and so do we, but not in silence. */
export function readOnly(target: object, readers: Record<string, (self: Loose) => unknown>): void {
  for (const [name, read] of Object.entries(readers)) {
    defineAccessor(target, name, read, ({ [STAGE]: stage }: Staged) => {
      const message = `"${name}" can only be read, so setting it does nothing`;
      const fix = "Keep the value under another name.";
      stage.warn(stage.here(), { code: "read-only", message, fix, subject: name });
    });
  }
}

/** Cocos's private fields, such as `_children`, which games read. Writing one turns it into a plain property. */
export function exposePrivateFields(target: object, readers: Record<string, (self: Loose) => unknown>): void {
  for (const [name, read] of Object.entries(readers))
    defineAccessor(target, name, read, (self, value) => setOwn(self, name, value));
}

/** Gives an object a plain property, whatever its prototypes do with that name. */
export function setOwn<T>(owner: object, name: PropertyKey, value: T): T {
  Object.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true });
  return value;
}

function unsupportedMethod(name: string): () => never {
  const refuse = () => {
    throw unsupported(name, "Leave it out of the scene.");
  };
  return Object.assign(refuse, { [STATUS]: "missing" });
}

/** A property that is made when first read. A script may assign over it. */
export function defineLazy(owner: object, name: string, make: () => unknown): void {
  Object.defineProperty(owner, name, {
    get: () => setOwn(owner, name, make()),
    set: (value) => setOwn(owner, name, value),
    enumerable: true,
    configurable: true,
  });
}

/** In Cocos every function is a plain one, so games write `new cc.moveBy(...)`, and get what the call returns. */
export function newable<T>(value: T, owner?: object): T {
  if (typeof value !== "function" || Object.hasOwn(value, "prototype")) return value;
  function plain(this: unknown, ...args: unknown[]): unknown {
    return Reflect.apply(value as Loose, new.target ? owner : this, args);
  }
  Object.setPrototypeOf(plain, Object.getPrototypeOf(value));
  return Object.defineProperties(plain, Object.getOwnPropertyDescriptors(value)) as T;
}

/** The same for `create` and its kin, as in `new cc.Sprite.create(path)`. */
export function newableCreators<T>(owner: T): T {
  for (const name of Object.getOwnPropertyNames(owner ?? {}))
    if (name.startsWith("create")) Reflect.set(owner as object, name, newable((owner as Loose)[name], owner as object));
  return owner;
}
