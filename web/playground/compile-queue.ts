import type { Job, Outcome } from "./job.ts";

/** Runs one job at a time in a worker. Of those that come meanwhile, only the last is run and answered. */
export class CompileQueue {
  readonly #onOutcome: (outcome: Outcome) => void;
  #worker?: Worker;
  #isBusy = false;
  #waiting?: Job;

  constructor(onOutcome: (outcome: Outcome) => void) {
    this.#onOutcome = onOutcome;
  }

  submit(job: Job): void {
    this.#waiting = this.#isBusy ? job : undefined;
    if (this.#isBusy) return;
    this.#isBusy = true;
    (this.#worker ??= this.#startWorker()).postMessage(job);
  }

  #startWorker(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Outcome>) => this.#finish(data);
    worker.onerror = (event) => {
      worker.terminate();
      this.#worker = undefined;
      const message = event.message ?? "the compiler could not be loaded";
      const diagnostic = { severity: "error", message, code: "", file: "", line: 0, column: 0 } as const;
      this.#finish({ diagnostics: [diagnostic], milliseconds: 0 });
    };
    return worker;
  }

  #finish(outcome: Outcome): void {
    this.#isBusy = false;
    if (this.#waiting) this.submit(this.#waiting);
    else this.#onOutcome(outcome);
  }
}
