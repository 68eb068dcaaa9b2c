import { CONFIGURE } from "../../engine/core/internal.js";
import { unsupported } from "../../engine/core/problem.js";
import type { Stage } from "../../engine/core/stage.js";
import { BoundClasses } from "../../engine/core/staged.js";
import { capitalised } from "../../engine/core/words.js";
import { define, defineMethod, type Loose, type Members, newableCreators } from "./members.js";
import { setUp } from "./missing/lenient.js";
import { usesParentResult } from "./source/parse.js";

/** Adds Cocos's older or private names to `bound`, which is one scene's copy of the engine's class `core`. */
export type Adapter = (bound: Loose, core: Loose, stage: Stage) => void;

/**
 * A scene's classes as Cocos2d-JS has them: `ctor` gets the arguments of `new`, and `extend` makes a subclass.
 * `className` gives the name that the script is about to assign a new subclass to.
 */
export function classicClasses(stage: Stage, adapters: readonly Adapter[], className: () => string): BoundClasses {
  return new BoundClasses(stage, {
    construct(object: Loose, args) {
      Object.assign(object, object[PRESETS]);
      object.ctor(...args);
    },
    adapt(Bound: Loose, core: Loose) {
      define(Bound.prototype, {
        ctor(this: object, ...args: unknown[]) {
          if (args.length > 0) setUp(stage, args, (given) => core[CONFIGURE]?.(this, ...given));
        },
      });
      define(Bound, {
        create: Object.hasOwn(core, "create") ? core.create : (...args: unknown[]) => new Bound(...args),
        ...COMPILED_SUPER,
        extend(...mixins: unknown[]) {
          return extend(this, className(), mixins);
        },
        implement(members: object) {
          Object.assign(this.prototype, members);
        },
      });
      for (const adapt of adapters) adapt(Bound, core, stage);
      newableCreators(Bound);
      definePrivateAccessors(Bound.prototype);
    },
  });
}

/** Behind a property such as `height`, Cocos has `_getHeight` and `_setHeight`, from which games redefine it. */
function definePrivateAccessors(prototype: object): void {
  for (const [name, { get, set }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (!get || name.startsWith("_")) continue;
    const [getter, setter] = [`_get${capitalised(name)}`, `_set${capitalised(name)}`];
    if (!Object.hasOwn(prototype, getter)) defineMethod(prototype, getter, get);
    if (set && !Object.hasOwn(prototype, setter)) defineMethod(prototype, setter, set);
  }
}

/** On a prototype: the values that a class's body gives to properties such as `opacity` or `_duration`. */
const PRESETS = Symbol("presets");

/** `Base.extend({...})`: `ctor` is the constructor, and `this._super` the parent's method of the same name. */
function extend(Base: Loose, className: string, mixins: Loose[]): Loose {
  const parent = Base.prototype;
  const Subclass = class extends Base {};
  const prototype: Loose = Subclass.prototype;
  Object.defineProperty(Subclass, "name", { value: className, configurable: true });
  for (const mixin of mixins) {
    for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(mixin ?? {}))) {
      const { value } = descriptor;
      if (typeof value === "function") {
        // This is how Cocos itself decides, and games rely on it: a class that is kept as a member stays a class.
        if (/\b_super\b/.test(Function.prototype.toString.call(value)))
          descriptor.value = withSuper(value, parent, name);
      } else if ("value" in descriptor && hasSetter(parent, name)) {
        // A plain value would hide the property, and every later write to it would do nothing.
        if (value != null) prototype[PRESETS] = { ...prototype[PRESETS], [name]: value };
        continue;
      }
      if (name !== "constructor") Object.defineProperty(prototype, name, descriptor);
    }
  }
  return Subclass;
}

function hasSetter(object: object | null, name: string): boolean {
  if (!object) return false;
  const descriptor = Object.getOwnPropertyDescriptor(object, name);
  return descriptor ? descriptor.set !== undefined : hasSetter(Object.getPrototypeOf(object), name);
}

function withSuper(method: Loose, parent: Loose, name: string): Loose {
  const lacking = () => {
    throw unsupported(`The parent class's method "${name}"`, "Remove the call to this._super there.");
  };
  return function (this: Loose, ...args: unknown[]) {
    const outer = this._super;
    this._super = parent[name] ?? lacking;
    try {
      return method.apply(this, args);
    } finally {
      this._super = outer;
    }
  };
}

/**
 * Supports `Parent.call(this)` in a constructor that was compiled to ES5. A real class cannot set up an existing object,
 * so this returns a new one, which the compiled constructor then uses as `this`.
 */
const COMPILED_SUPER: Members = {
  call(self: Loose, ...args: unknown[]) {
    return this.apply(self, args);
  },
  apply(self: Loose, args: ArrayLike<unknown> = []) {
    const isReplaceable = typeof self?.constructor === "function" && usesParentResult(self.constructor);
    return isReplaceable ? Reflect.construct(this, args, self.constructor) : Reflect.apply(this, self, args);
  },
};
