/** A thread of `--jobs`. It is sent the index of a run, and answers with the outcome. */

import { parentPort, workerData } from "node:worker_threads";
import { Experiment } from "../experiments/experiment.js";
import { loadModel } from "../runtime/models.js";
import type { Brief } from "./jobs.js";
import { becomeModelThread, findModel } from "./models.js";

const { plan, files } = workerData as Brief;

becomeModelThread();
const { model } = await findModel(plan.model);
const experiment = new Experiment(loadModel(model), plan, files);
parentPort?.on("message", (index: number) => parentPort?.postMessage(experiment.run(index)));
parentPort?.postMessage("ready");
