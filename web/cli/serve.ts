/** `formicary serve`: one session, driven by the protocol's messages on standard input. */

import { createInterface } from "node:readline";
import { Command } from "commander";
import { type Failure, FormicaryError, type Message, type Reply } from "../protocol/index.js";
import { failureText } from "../text/text.js";
import { addSavedOptions, type BeginOptions, type Begun, begin } from "./begin.js";
import { writeRecord } from "./client.js";
import { embeddingOf } from "./embedding.js";
import { refuse } from "./errors.js";
import { fromJson, toJson } from "./json-wire.js";
import * as options from "./options.js";

type Request = { id?: unknown } & ({ message: Message } | { service: string });
type Answer = { id?: unknown } & ({ replies: Reply[] } | { value: unknown } | { failure: Failure });

const EXAMPLE = `
Each line of input is {"id": ID, "message": MESSAGE}, and gets one line of
output, {"id": ID, "replies": [...]}. The command ends with its input.

Example:
  echo '{"id": 1, "message": {"op": "digest"}}' | formicary serve life --seed 7`;

/** What can be asked besides the protocol's messages. */
const SERVICES = new Map<string, (begun: Begun) => unknown>([
  ["run", ({ session }) => ({ ...session.runInfo, seed: session.seed })],
  ["embedding", embeddingOf],
]);

export function serveCommand(): Command {
  const command = new Command("serve")
    .usage("MODEL|SAVED_FILE")
    .description("keep a run open for another program, over standard input and output")
    .argument("<MODEL>", `${options.MODEL_HELP}; or a saved session`);
  options.addStartOptions(command, "the seed (default: a fresh one)");
  return addSavedOptions(command).addHelpText("after", EXAMPLE).action(serve);
}

function requestIn(line: string): Request {
  let cause = 'it needs a "message" or a "service"';
  try {
    const request = Object(fromJson(line));
    if ("message" in request || "service" in request) return request;
  } catch (error) {
    cause = (error as Error).message;
  }
  throw new FormicaryError({ code: "malformed", message: `bad request: ${cause}` });
}

/** A saved file says which model it is of, although the client does not know that. */
function repliesTo(message: Message, { session }: Begun): Reply[] {
  if (message?.op !== "save" || message.provenance) return session.send(message);
  return [{ op: "saved", bytes: session.save(), tick: session.tick }];
}

async function answer(line: string, begun: Begun): Promise<Answer> {
  let id: unknown;
  try {
    const request = requestIn(line);
    id = request.id;
    if ("message" in request) return { id, replies: repliesTo(request.message, begun) };
    const service =
      SERVICES.get(request.service) ??
      refuse(
        `unknown service "${request.service}"; choose from ${[...SERVICES.keys()].join(", ")}`,
      );
    return { id, value: await service(begun) };
  } catch (error) {
    // Anything else means that the engine has trapped, and can do nothing more.
    if (!(error instanceof FormicaryError)) throw error;
    return { id, failure: { code: error.code, message: failureText(error), line: error.line } };
  }
}

async function serve(target: string, given: BeginOptions): Promise<void> {
  const begun = await begin(target, given);
  for await (const line of createInterface(process.stdin)) {
    if (line.trim() === "") continue;
    const json = toJson(await answer(line, begun));
    // A client may read both streams from one pipe, where what was printed must come first.
    if (process.stderr.writableLength > 0) {
      await new Promise((resolve) => process.stderr.write("", resolve));
    }
    writeRecord(json);
  }
}
