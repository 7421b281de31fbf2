/** Turns a burst of hints into few refetches: one round at a time, and none forgotten. */

export const sleep = (milliseconds: number) =>
  new Promise<void>((resolve) => setTimeout(resolve, milliseconds));

const SHORTEST_REST = 100;
const LONGEST_REST = 400;

export function coalesce<T>(run: (hints: T[]) => Promise<void>) {
  const waiting = new Set<T>();
  let running = false;

  async function drain() {
    running = true;
    while (waiting.size > 0) {
      const hints = [...waiting];
      waiting.clear();
      const start = performance.now();
      await run(hints);
      // A slower server gets a longer rest, within what still feels live.
      await sleep(Math.min(Math.max(SHORTEST_REST, performance.now() - start), LONGEST_REST));
    }
    running = false;
  }

  return (hints: T[]) => {
    for (const hint of hints) waiting.add(hint);
    if (!running) void drain();
  };
}
