/**
 * The tables that `--table` asks of an experiment. The runs' spools outlast an interruption, and
 * are joined in order when every run is there.
 */

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ResultsManifest, Run, Trial } from "../experiments/plan.js";
import { RunClock } from "../experiments/run-clock.js";
import { counted } from "../text/text.js";
import type { CheckedPlan } from "./checked-plan.js";
import { note, refuse, withFile } from "./errors.js";
import { isStream } from "./files.js";
import { runCells, type SpooledTables, spoolPath } from "./job-tables.js";
import { runJobs } from "./jobs.js";
import type { TableFile } from "./options.js";
import { writeOutputs } from "./outputs.js";
import { Spool, spooledCsv } from "./table-spool.js";

export class SweepTables {
  readonly spooled: SpooledTables;
  readonly #failed = new Set<number>();
  /** Holds the folder of this experiment's spools, and any that another one has left. */
  readonly #home: string;

  constructor(
    private readonly checked: CheckedPlan,
    private readonly files: TableFile[],
    out: string,
  ) {
    const { manifest, shard } = checked;
    const names = files.map(({ name }) => name);
    const beside = [...files.map(({ file }) => file), out].find((path) => !isStream(path));
    this.#home = `${beside ?? join(tmpdir(), `formicary-${process.pid}`)}.formicary-tables`;
    const identity = JSON.stringify([manifest.fingerprint, shard.name, names]);
    const folder = join(this.#home, createHash("sha256").update(identity).digest("hex"));
    withFile("write", this.#home, () => fs.mkdirSync(folder, { recursive: true }));
    this.spooled = { names, folder };
  }

  /** A run that timed out may still have left its spool. */
  runEnded({ index, error }: Pick<Run, "index" | "error">): void {
    if (error === null) return;
    this.#failed.add(index);
    fs.rmSync(spoolPath(this.spooled, index), { force: true });
  }

  async write(results: ResultsManifest, jobs: number, overwrite?: boolean): Promise<void> {
    for (const run of results.failures) this.runEnded(run);
    await this.#remakeMissing(results, jobs);
    const lacking = [...this.#indices(results, false)].length - results.failed;
    if (lacking > 0) {
      refuse(`${counted(lacking, "run")} failed when made again for the tables; add --restart`);
    }
    const { experiment } = this.checked;
    const lead = runCells(experiment, experiment.header);
    const outputs = this.files.map(({ name, file }) => ({
      path: file,
      content: spooledCsv(name, lead, () => this.#spools(results)),
    }));
    await writeOutputs(outputs, overwrite);
    fs.rmSync(this.#home, { recursive: true });
  }

  /** The runs that have a spool, or those that have none. */
  *#indices({ finished }: ResultsManifest, isSpooled: boolean): Generator<number> {
    for (let place = 0; place < finished; place++) {
      const index = this.checked.shard.index(place);
      if (fs.existsSync(spoolPath(this.spooled, index)) === isSpooled) yield index;
    }
  }

  *#spools(results: ResultsManifest): Generator<Spool> {
    for (const index of this.#indices(results, true)) {
      const spool = new Spool(spoolPath(this.spooled, index), "r");
      yield spool;
      spool.close();
    }
  }

  /** Runs that an earlier command made without these tables give them when they are made again. */
  async #remakeMissing(results: ResultsManifest, jobs: number): Promise<void> {
    const { experiment, plan, files, outputs } = this.checked;
    const missing = [...this.#indices(results, false)].filter((index) => !this.#failed.has(index));
    if (missing.length === 0) return;
    note(`Making ${counted(missing.length, "run")} again, for the tables.`);
    async function* trials(): AsyncGenerator<Trial> {
      for (const index of missing) yield experiment.trial(index);
    }
    await runJobs({
      plan,
      files,
      outputs,
      jobs,
      tables: this.spooled,
      fingerprint: results.fingerprint,
      trials: trials(),
      clock: new RunClock(plan.timeout),
      hasRoom: () => true,
      take: (run) => this.runEnded(run),
      fail: ({ index }, error) => this.runEnded({ index, error }),
    });
  }
}
