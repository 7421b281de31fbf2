import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { coalesce, sleep } from '../../src/live/coalesce';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('a storm of hints makes one round at once and one for all the rest', async () => {
  const rounds: string[][] = [];
  const hint = coalesce<string>(async (hints) => {
    rounds.push(hints);
    await sleep(50);
  });
  for (let count = 0; count < 1000; count++) hint(['intents']);
  hint(['feeds']);
  expect(rounds).toEqual([['intents']]);
  await vi.runAllTimersAsync();
  expect(rounds).toEqual([['intents'], ['intents', 'feeds']]);
  hint(['accounts']);
  expect(rounds.at(-1)).toEqual(['accounts']);
});
