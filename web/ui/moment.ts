const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A time in milliseconds since 1970, as the user's locale writes it. */
export function momentText(time: number): string {
  return MOMENT.format(time);
}
