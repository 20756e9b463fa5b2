// Starts workers as jobs need them, gives each one job at a time, and replaces those that die.

import { TileweldError } from "../core/error.ts";
import { abortedError, type Job, JobList } from "./job-list.ts";
import { type Link, linkTo, type PoolWorker } from "./link.ts";
import type { Reply, Request, Results } from "./protocol.ts";

/** A Web Worker that runs the wrong script gives no sign of it. */
const START_TIMEOUT_MS = 30_000;
/** An aborted job may run on for about the time that it takes to replace its worker. */
const ABORT_GRACE_MS = 100;
/** After this many failed starts in a row, no more are tried for the jobs that are already waiting. */
const MAX_FAILED_STARTS = 3;
const START_HINT = 'Pass createPool a createWorker whose script imports "tileweld/worker"';

interface Slot {
  readonly link: Link;
  isReady: boolean;
  job?: Job;
  /** Ends the worker when it is too slow to start, or to finish an aborted job. */
  timer?: ReturnType<typeof setTimeout>;
}

export class Scheduler {
  readonly #size: number;
  readonly #createWorker: () => PoolWorker;
  readonly #slots = new Set<Slot>();
  readonly #jobs = new JobList((job) => this.#abandon(job));
  readonly #stopping = new Set<Promise<void>>();
  #failedStarts = 0;
  #isClosed = false;

  constructor(size: number, createWorker: () => PoolWorker) {
    this.#size = size;
    this.#createWorker = createWorker;
  }

  /** Throws if a job with this signal must not go on. */
  check(signal: AbortSignal | undefined): void {
    if (signal?.aborted) throw abortedError(signal);
    if (this.#isClosed) throw new TileweldError("disposed", "the pool is closed");
  }

  /** The job takes over the buffers in `transfer`. */
  run<Name extends keyof Results>(
    request: Request & { tileweld: Name },
    transfer: ArrayBuffer[],
    signal: AbortSignal | undefined,
  ): Promise<Results[Name]> {
    return new Promise((resolve, reject) => {
      this.check(signal);
      this.#jobs.add({ request, transfer, signal, resolve: resolve as Job["resolve"], reject });
      this.#dispatch();
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    const error = new TileweldError("disposed", "the pool was closed before the job was done");
    this.#jobs.rejectWaiting(error);
    for (const slot of this.#slots) this.#remove(slot, error);
    await Promise.all(this.#stopping);
  }

  #dispatch(): void {
    for (const slot of this.#slots) {
      if (!slot.job && this.#jobs.waitingCount > 0) this.#assign(slot, this.#jobs.take());
    }
    while (this.#jobs.waitingCount > 0 && this.#slots.size < this.#size) {
      // Where only so many workers will start, those that did take all the jobs.
      if (this.#failedStarts >= MAX_FAILED_STARTS && this.#slots.size > 0) return;
      this.#start(this.#jobs.take());
    }
  }

  #start(job: Job): void {
    let slot: Slot;
    try {
      const link = linkTo(this.#createWorker(), {
        message: (data) => this.#receive(slot, data as Reply | undefined),
        death: (reason, cause) => this.#lose(slot, reason, cause),
      });
      slot = { link, isReady: false, job };
    } catch (cause) {
      const error = cause instanceof TileweldError ? cause : startError(String(cause), cause);
      this.#jobs.settle(job, error);
      this.#countFailedStart(error);
      return;
    }
    this.#slots.add(slot);
    slot.timer = setTimeout(() => this.#lose(slot, `no answer in ${START_TIMEOUT_MS / 1000} s`), START_TIMEOUT_MS);
  }

  #assign(slot: Slot, job: Job): void {
    slot.job = job;
    if (!slot.isReady) return;
    slot.link.hold(true);
    try {
      slot.link.post(job.request, job.transfer);
    } catch (cause) {
      this.#lose(slot, `the job could not be sent (${cause})`, cause);
    }
  }

  #receive(slot: Slot, reply: Reply | undefined): void {
    if (!reply?.tileweld || !this.#slots.has(slot)) return;
    clearTimeout(slot.timer);
    const { job } = slot;
    if (reply.tileweld === "ready") {
      slot.isReady = true;
      this.#failedStarts = 0;
      if (job) this.#assign(slot, job);
    } else if (job) {
      this.#jobs.settle(job, reply.tileweld === "done" ? reply.result : new TileweldError(reply.code, reply.message));
      slot.job = undefined;
    }
    this.#dispatch();
    if (!slot.job) slot.link.hold(false);
  }

  /** The job is settled already. Once it has been sent, only ending its worker can stop the work. */
  #abandon(job: Job): void {
    const slot = [...this.#slots].find((slot) => slot.job === job);
    if (slot?.isReady) slot.timer = setTimeout(() => this.#lose(slot, "its job was aborted"), ABORT_GRACE_MS);
    else if (slot) slot.job = undefined;
    this.#dispatch();
  }

  #lose(slot: Slot, reason: string, cause?: unknown): void {
    if (!this.#slots.has(slot)) return;
    const error = slot.isReady
      ? new TileweldError("worker-failed", `a worker died during ${slot.job?.request.tileweld}: ${reason}`, { cause })
      : startError(reason, cause);
    this.#remove(slot, error);
    if (!slot.isReady) this.#countFailedStart(error);
    this.#dispatch();
  }

  #countFailedStart(error: TileweldError): void {
    if (++this.#failedStarts >= MAX_FAILED_STARTS && this.#slots.size === 0) this.#jobs.rejectWaiting(error);
  }

  #remove(slot: Slot, error: TileweldError): void {
    this.#slots.delete(slot);
    clearTimeout(slot.timer);
    if (slot.job) this.#jobs.settle(slot.job, error);
    const stopped: Promise<void> = slot.link.stop().finally(() => this.#stopping.delete(stopped));
    this.#stopping.add(stopped);
  }
}

function startError(reason: string, cause: unknown): TileweldError {
  return new TileweldError("worker-failed", `a worker could not start: ${reason}. ${START_HINT}`, { cause });
}
