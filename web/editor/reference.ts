/** The model API as the editor knows it. `scripts/api-reference.mjs` reads it from the source. */

export interface Member {
  name: string;
  /** Its parameters in brackets, if it is a function. */
  signature?: string;
  /** The first paragraph of its documentation. */
  about?: string;
  /** Its type, or the type that it returns, as written. */
  type?: string;
}

/** JSON of the members by their class, interface or object. `formicary` has the exports. */
declare const API_REFERENCE: string;

const reference = new Map<string, Member[]>(Object.entries(JSON.parse(API_REFERENCE)));

export function membersOf(owner: string): Member[] {
  return reference.get(owner) ?? [];
}

/** The known classes and interfaces that a member's type names. */
export function ownersIn({ type = "" }: Member): string[] {
  return type.split(/\W+/).filter((word) => reference.has(word));
}
