/** Reading the control that fired an event. */

export function controlOf(event: Event): HTMLInputElement {
  return event.target as HTMLInputElement;
}

/** Whether the event comes from within an element that matches, also across shadow roots. */
export function passesThrough(event: Event, selector: string): boolean {
  return event.composedPath().some((own) => own instanceof Element && own.matches(selector));
}

/** The files chosen in a file input, which is emptied so that the same may be chosen again. */
export function takeChosen(event: Event): File[] {
  const input = controlOf(event);
  const files = [...(input.files ?? [])];
  input.value = "";
  return files;
}

/** 1 for the up arrow, -1 for the down arrow, and 0 for any other key. */
export function directionOf({ key }: KeyboardEvent): number {
  return Number(key === "ArrowUp") - Number(key === "ArrowDown");
}
