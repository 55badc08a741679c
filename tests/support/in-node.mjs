// What Node makes of a run, for comparing with what a page makes of it.

import { open } from "formicary";

/** What `play` gives for a new session, or else the digest of that session afterwards. */
export async function inNode(model, options, play) {
  const session = await open(model, options);
  try {
    return (await play(session)) ?? session.digest();
  } finally {
    session.dispose();
  }
}

/** The digest of a run that is left alone. */
export function nodeDigest(model, options, ticks) {
  return inNode(model, options, (session) => void session.step(ticks));
}
