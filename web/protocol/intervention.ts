/** Something to do to a run: `set` a parameter, or use one of the model's tools. */
export interface Intervention {
  /** `set`, or a tool's kind. */
  kind: string;
  /** When it acts; now, if this is left out. */
  tick?: number;
  /** `name` and `value` for `set`, and otherwise the tool's arguments. */
  [argument: string]: number | boolean | string | undefined;
}
