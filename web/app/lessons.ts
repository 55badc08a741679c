import type { Intervention, Value } from "../protocol/index.js";

/** A prepared comparison, with a question to answer. */
export interface Lesson {
  name: string;
  title: string;
  /** What differs between A and B. */
  setting: string;
  question: string;
  guesses: string[];
  /** The place of the guess that the run bears out. */
  right: number;
  explanation: string;
  /** Something to try afterwards. */
  next: string;
  model: string;
  seed: number;
  params?: Record<string, Value>;
  treatment: { params?: Record<string, Value>; interventions?: Intervention[] };
  /** How long it runs, and at how many ticks a second. */
  ticks: number;
  speed: number;
  /** The measures that hold the evidence. */
  measures: string[];
}

export const LESSONS: Lesson[] = [];
