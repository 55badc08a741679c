/** Small settings that outlast a visit. Where storage is switched off, they last for this one. */

type Name = "theme" | "catch-up";

const chosen = new Map<Name, string>();

export function preference(name: Name): string | undefined {
  try {
    return chosen.get(name) ?? localStorage.getItem(`formicary-${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function setPreference(name: Name, value: string): void {
  chosen.set(name, value);
  try {
    localStorage.setItem(`formicary-${name}`, value);
  } catch {
    // The choice still holds in `chosen`.
  }
}
