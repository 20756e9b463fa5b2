// The jobs that are not yet settled, in the order that they came.

import { TileweldError } from "../core/error.ts";
import type { Request, Result } from "./protocol.ts";

export interface Job {
  readonly request: Request;
  readonly transfer: ArrayBuffer[];
  readonly signal: AbortSignal | undefined;
  resolve(result: Result): void;
  reject(error: TileweldError): void;
}

export function abortedError(signal: AbortSignal): TileweldError {
  return new TileweldError("aborted", "the job was aborted", { cause: signal.reason });
}

export class JobList {
  readonly #waiting = new Set<Job>();
  /** A new iterator would step over the gap that each taken job leaves. This one is never run to its end. */
  readonly #front = this.#waiting.values();
  /** One listener serves all the jobs of a signal: Node warns past ten, and adding one is linear in their number. */
  readonly #bySignal = new Map<AbortSignal, { jobs: Set<Job>; listener(): void }>();
  readonly #onTakenAborted: (job: Job) => void;

  constructor(onTakenAborted: (job: Job) => void) {
    this.#onTakenAborted = onTakenAborted;
  }

  get waitingCount(): number {
    return this.#waiting.size;
  }

  add(job: Job): void {
    this.#waiting.add(job);
    const { signal } = job;
    if (!signal) return;
    let watch = this.#bySignal.get(signal);
    if (!watch) {
      const jobs = new Set<Job>();
      watch = { jobs, listener: () => this.#abort(signal, jobs) };
      this.#bySignal.set(signal, watch);
      signal.addEventListener("abort", watch.listener);
    }
    watch.jobs.add(job);
  }

  /** The job that has waited longest. There must be one. */
  take(): Job {
    const job = this.#front.next().value as Job;
    this.#waiting.delete(job);
    return job;
  }

  /** Does nothing to a job that is settled. */
  settle(job: Job, outcome: Result | TileweldError): void {
    if (outcome instanceof TileweldError) job.reject(outcome);
    else job.resolve(outcome);
    const { signal } = job;
    const watch = signal && this.#bySignal.get(signal);
    if (!watch?.jobs.delete(job) || watch.jobs.size > 0) return;
    signal?.removeEventListener("abort", watch.listener);
    this.#bySignal.delete(signal as AbortSignal);
  }

  rejectWaiting(error: TileweldError): void {
    while (this.#waiting.size > 0) this.settle(this.take(), error);
  }

  #abort(signal: AbortSignal, jobs: Set<Job>): void {
    const error = abortedError(signal);
    const taken: Job[] = [];
    for (const job of jobs) {
      if (!this.#waiting.delete(job)) taken.push(job);
      this.settle(job, error);
    }
    // Last, or a worker that this frees would start on another job of the same signal.
    for (const job of taken) this.#onTakenAborted(job);
  }
}
