import { NLPatch, NLSimMain, NLTurtle, open } from "formicary";

/** Opens a small aligned model, and collects its warnings in `session.warnings`. */
export async function start(classes = {}, project = {}, options = {}) {
  const Project = { lifecycle: "aligned", cell: { cols: 8, rows: 8 }, ...project };
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  const session = await open({ Project, ...classes }, { seed: 1, onWarning, ...options });
  return Object.assign(session, { warnings });
}

function traced(Base, nameOf, hooks, log) {
  class Traced extends Base {
    constructor(...args) {
      super(...args);
      log.push(`${nameOf(this)}new`);
    }
  }
  for (const hook of hooks) {
    Traced.prototype[hook] = function () {
      log.push(`${nameOf(this)}${hook}`);
      return Base.prototype[hook].call(this);
    };
  }
  return Traced;
}

/** Classes that note every hook, and `trace()`, which gives the notes since it was last called. */
export function tracing() {
  const log = [];
  const common = ["init", "setup", "reset"];
  const mainHooks = [...common, "initCells", "initAgents", "coordinate", "update"];
  return {
    Main: traced(NLSimMain, () => "", mainHooks, log),
    Patch: traced(NLPatch, (own) => `p${own.x}.`, [...common, "patchStep", "patchShift"], log),
    Turtle: traced(NLTurtle, (own) => `t${own.id}.`, [...common, "turtleStep", "turtleShift"], log),
    trace: () => log.splice(0).join(" "),
  };
}
