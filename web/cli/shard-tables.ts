/** The tables of an experiment's shards: what a manifest says of them, and joining them. */

import { existsSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { runsOf } from "../experiments/experiment.js";
import type { ResultsManifest, WrittenTable } from "../experiments/plan.js";
import { firstCells, splitRows } from "../text/csv.js";
import { refuse } from "./errors.js";
import { hashOf, isStream, textPiecesOf } from "./files.js";
import { manifestPath, manifestText, stemOf } from "./manifest.js";
import type { TableFile } from "./options.js";
import { inLargePieces, replaceFile } from "./outputs.js";

/** A shard's CSV of results, and its manifest. */
export interface ShardResults {
  file: string;
  manifest: ResultsManifest;
}

/** All shards share a plan, so each writes the plan's tables under the name of its own results. */
export function shardTablePath(out: string, planned: string): string {
  return `${stemOf(out)}.${basename(planned)}`;
}

/** Adds the tables that a shard has just written to its manifest. */
export function recordTables({ file: out, manifest }: ShardResults, tables: TableFile[]): void {
  const tableFiles = { ...manifest.tableFiles };
  for (const { name, file } of tables.filter(({ file }) => !isStream(file))) {
    const path = relative(dirname(out), file).replaceAll(sep, "/");
    tableFiles[name] = { file: path, sha256: hashOf(file).digest("hex") };
  }
  replaceFile(manifestPath(out), manifestText(out, { ...manifest, tableFiles }));
}

/** A shard's tables by name, with their paths from here. */
export function tablesOfShard({ file, manifest }: ShardResults): Map<string, WrittenTable> {
  const tables = Object.entries(manifest.tableFiles ?? {});
  return new Map(
    tables.map(([name, table]) => [name, { ...table, file: join(dirname(file), table.file) }]),
  );
}

/** Each shard's file of this table, if all are there and as they were written. */
function checkedFiles(shards: ShardResults[], name: string): string[] {
  const remedy = `with --table ${name}=FILE.csv`;
  return shards.map((shard) => {
    const table = tablesOfShard(shard).get(name);
    if (!table) refuse(`${shard.file} has no table ${name}. Run that shard again ${remedy}`);
    if (!existsSync(table.file) || hashOf(table.file).digest("hex") !== table.sha256) {
      refuse(
        `${table.file}, the table ${name} of ${shard.file}, is missing or has changed. ` +
          `Copy it again without converting or saving it, or run that shard again ${remedy}`,
      );
    }
    return table.file;
  });
}

/** One shard's table, read a run at a time. */
class ShardTable {
  readonly names: string[];
  readonly #rows: Generator<string, undefined>;
  readonly #runs: Generator<string, undefined>;
  /** The number of cells that say whose run a row is. */
  readonly #leadCells: number;
  #next?: string;

  constructor(
    readonly path: string,
    { file, manifest }: ShardResults,
  ) {
    this.#rows = splitRows(textPiecesOf(path));
    this.names = firstCells(this.#rows.next().value ?? "");
    this.#next = this.#rows.next().value;
    this.#runs = runsOf(manifest.plan, textPiecesOf(file));
    this.#leadCells = firstCells(this.#runs.next().value ?? "").indexOf("tick");
  }

  get hasRowsLeft(): boolean {
    return this.#next !== undefined;
  }

  /** The rows of its next run, under these `names`, which include its own. */
  *nextRun(names: string[]): Generator<string> {
    const lead = firstCells(this.#runs.next().value ?? "").slice(0, this.#leadCells);
    const start = `${lead.join(",")},`;
    const places = names.map((name) => this.names.indexOf(name));
    const isInOrder = places.every((own, place) => own === place);
    for (; this.#next?.startsWith(start); this.#next = this.#rows.next().value) {
      const cells = isInOrder ? undefined : firstCells(this.#next);
      yield cells ? `${places.map((place) => cells[place] ?? "").join(",")}\n` : this.#next;
    }
  }
}

function* joined(tables: ShardTable[], runs: number): Generator<string> {
  // A kind of turtle, and so its columns, may be in only some of the shards.
  const names = [...new Set(tables.flatMap((table) => table.names))];
  yield `${names.join(",")}\n`;
  for (let index = 0; index < runs; index++) yield* tables[index % tables.length].nextRun(names);
  const stray = tables.find((table) => table.hasRowsLeft);
  if (stray) refuse(`${stray.path} has rows of other runs than its shard's. Run that shard again`);
}

/** Checks the shards' files of a table now, and gives its rows in the order of the runs. */
export function mergedTable(shards: ShardResults[], name: string): Iterable<string> {
  const files = checkedFiles(shards, name);
  function* pieces(): Generator<string> {
    const tables = files.map((file, place) => new ShardTable(file, shards[place]));
    yield* inLargePieces(joined(tables, shards[0].manifest.runs));
  }
  return pieces();
}
