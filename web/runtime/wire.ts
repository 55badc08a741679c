/** Messages on their way into the engine, and replies on their way out. */

import { FormicaryError, type Message, type Reply } from "../protocol/index.js";

const DEEPEST = 12;
const TYPED_ARRAYS = { Uint8Array, Uint32Array, Float32Array, Float64Array };

/** How the engine sends a long run of numbers. */
interface Packed {
  typedArray: keyof typeof TYPED_ARRAYS;
  bytes: Uint8Array<ArrayBuffer>;
}

/**
 * A copy of `value` without its undefined fields, which then count as left out.
 * A value that holds itself is refused here, because it would overflow the engine's stack.
 */
export function plain(value: unknown, depth = 0): unknown {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (depth > DEEPEST) {
    const message = "bad message: it holds itself, or is nested too deeply";
    throw new FormicaryError({ code: "malformed", message });
  }
  if (Array.isArray(value)) return value.map((item) => plain(item, depth + 1));
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(fields.map(([key, field]) => [key, plain(field, depth + 1)]));
}

function isPacked(value: object): value is Packed {
  return "typedArray" in value && "bytes" in value && value.bytes instanceof Uint8Array;
}

/** Turns packed numbers into typed arrays, in place, and adds their buffers to `buffers`. */
export function unpack<T>(value: T, buffers: ArrayBuffer[] = []): T {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  if (isPacked(value)) {
    buffers.push(value.bytes.buffer);
    return new TYPED_ARRAYS[value.typedArray](value.bytes.buffer) as T;
  }
  for (const key in value) value[key] = unpack(value[key], buffers);
  return value;
}

/** Sends a message to a dispatcher of the engine's, and gives its replies, still packed. */
export function exchange(
  dispatcher: { send(message: unknown): Reply[] },
  message: Message,
): Reply[] {
  let copy: unknown;
  try {
    copy = plain(message);
  } catch (error) {
    return [{ op: "error", code: "malformed", message: (error as Error).message }];
  }
  return dispatcher.send(copy);
}
