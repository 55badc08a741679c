import { type ErrorCode, FormicaryError } from "./index.js";

/** Throws the error for bad input. */
export function refuse(message: string, code: ErrorCode = "bad-value"): never {
  throw new FormicaryError({ code, message });
}
