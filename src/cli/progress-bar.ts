import { SingleBar } from "cli-progress";

const LOG_EVERY_MS = 10_000;

/** Shows one task at a time on stderr: as a bar on a terminal, and as an occasional line in a log. */
export class ProgressBar {
  #task: string | undefined;
  #bar: SingleBar | undefined;

  /** A task with no `done` is only announced. */
  show(task: string, done?: number, total?: number): void {
    if (task !== this.#task) {
      this.stop();
      this.#task = task;
      if (done === undefined) console.error(task);
    }
    if (done === undefined) return;
    if (!this.#bar) {
      this.#bar = new SingleBar({
        format: total === undefined ? "{task}: {value}" : "{bar} {percentage}% {task}",
        barsize: 24,
        clearOnComplete: true,
        noTTYOutput: true,
        notTTYSchedule: LOG_EVERY_MS,
      });
      this.#bar.start(total ?? 0, done, { task });
    }
    this.#bar.setTotal(total ?? done + 1);
    this.#bar.update(done);
  }

  stop(): void {
    this.#bar?.stop();
    this.#bar = undefined;
  }
}
