import { type Instant, MINUTE } from "../timeline/index.js";

/**
 * A note that gives no time was said when it was recorded. But a caller's own clock may be set back, as it is to replay
 * a history, and record time cannot follow it. Notes then take that clock's time, a millisecond apart if it stands still.
 */
export function eventClock(clock: (() => Date) | undefined): (recordTime: Instant) => Instant {
  let [last, repeats] = [Number.NaN, 0];
  return (recordTime) => {
    const time = clock?.().getTime() ?? recordTime;
    if (recordTime - time < MINUTE) return recordTime;
    [last, repeats] = [time, time === last ? repeats + 1 : 0];
    return time + repeats;
  };
}
