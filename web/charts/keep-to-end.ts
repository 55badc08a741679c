import { noChange } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";

/** A reader who is within this many pixels of the end has not scrolled back. */
const NEAR_END = 8;

class KeepToEnd extends Directive {
  render(): unknown {
    return noChange;
  }

  /** Lit updates an element before its children, so this sees the text as it was. */
  override update({ element }: ElementPart): unknown {
    if (element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END) {
      queueMicrotask(() => element.scrollTo(element.scrollLeft, element.scrollHeight));
    }
    return noChange;
  }
}

/** `<pre ${keepToEnd()}>` follows its last line, unless the reader has scrolled back. */
export const keepToEnd = directive(KeepToEnd);
