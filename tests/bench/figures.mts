/** Timing, and printing what was timed as Markdown. */

export function percentile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

export async function milliseconds(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function table(title: string, head: string[], rows: (string | number)[][]) {
  const cell = (value: string | number) =>
    typeof value === 'string' ? value : value.toFixed(value < 100 && value % 1 ? 1 : 0);
  const lines = [head, head.map(() => '---'), ...rows].map((row) => row.map(cell).join(' | '));
  console.log(`\n## ${title}\n\n| ${lines.join(' |\n| ')} |`);
}

/** Works through the items, `width` at a time. */
export async function each<T>(items: T[], width: number, work: (item: T) => Promise<unknown>) {
  const queue = items.values();
  const worker = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: width }, worker));
}

export const upTo = (count: number) => [...Array(count).keys()];

/** The times of several runs of each thing, by its name. */
export class Timings {
  private readonly runs = new Map<string, number[]>();

  add(name: string, time: number) {
    this.runs.set(name, [...(this.runs.get(name) ?? []), time]);
  }

  async time<T>(name: string, work: () => T | Promise<T>) {
    const start = performance.now();
    const result = await work();
    this.add(name, performance.now() - start);
    return result;
  }

  /** Prints these medians beside those of a long history, which should be under 10 or at most twice as large. */
  compare(title: string, long: Timings) {
    const rows = [...this.runs].map(([name, runs]) => {
      const [small, large] = [percentile(runs, 0.5), percentile(long.runs.get(name) ?? [], 0.5)];
      return [name, small, large, large < 10 || large <= 2 * small ? '' : 'over'];
    });
    table(title, ['', 'Short history', 'Long history', 'Target'], rows);
  }
}
