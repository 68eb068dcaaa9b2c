import { nearest, suggest } from "../../../engine/core/suggest.js";
import type { JsonSchema } from "../../../engine/core/values/types.js";
import { type Field, matchKeys } from "../../../files/json-field.js";
import { object, value } from "../schema-parts.js";

interface KeyDescription {
  readonly name: string;
  readonly description: string;
  readonly schema: JsonSchema;
}

/** An object that says what it is by having this key, as a transition or a figure does. */
export interface JsonCall extends KeyDescription {
  /** The keys that may stand beside its own. */
  readonly keys: readonly KeyDescription[];
}

/** Which of the `calls` an object is, with the value of its own key and the rest. `noun` says what they all are. */
export function findCall<Call extends JsonCall>(
  field: Field,
  calls: readonly Call[],
  noun: string,
  example: string,
): { call: Call; main: Field; keys: Map<string, Field> } {
  if (field.kind !== "object") throw field.expected(`a ${noun}, such as ${example}`);
  const entries = field.entries();
  const callOf = (key: string) => calls.find(({ name }) => name.toLowerCase() === key.toLowerCase());
  const [first, second] = entries.filter(({ key }) => callOf(key));
  if (first && second) {
    const message = `"${first.key}" and "${second.key}" are two ${noun}s in one object`;
    throw second.at.error("two-kinds", message, "Give each an object of its own, in a list.");
  }
  const call = first && callOf(first.key);
  if (call) {
    const keys = matchKeys(entries, [call.name, ...call.keys.map(({ name }) => name)], call.name);
    return { call, main: first.value, keys };
  }
  const names = calls.map(({ name }) => name);
  const choose = `Choose from: ${names.join(", ")}.`;
  const beside = new Set(calls.flatMap(({ keys }) => keys.map(({ name }) => name.toLowerCase())));
  const unknownKeys = entries.filter(({ key }) => !beside.has(key.toLowerCase()));
  const unknownKey = unknownKeys.find(({ key }) => nearest(key, names)) ?? unknownKeys[0];
  if (!unknownKey) throw field.error("missing-key", `this names no ${noun}`, `Add one, as in ${example}.`);
  const fix = nearest(unknownKey.key, names) ? suggest(unknownKey.key, names) : `Write one as in ${example}. ${choose}`;
  throw unknownKey.at.error("unknown-key", `there is no ${noun} "${unknownKey.key}"`, fix);
}

export function schemaOfCalls(calls: readonly JsonCall[]): JsonSchema {
  const property = ({ name, description, schema }: KeyDescription) => [name, value(schema, description)];
  return {
    // Every command loads this, and hardly any reads it.
    get anyOf() {
      return calls.map((call) => object(Object.fromEntries([call, ...call.keys].map(property)), [call.name]));
    },
  };
}
