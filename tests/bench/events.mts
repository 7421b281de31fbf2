/** How soon a change reaches open clients during a burst of sends. */
import { setTimeout as sleep } from 'node:timers/promises';
import { each, percentile, table, upTo } from './figures.mts';
import { startOutside } from './outside.mts';
import { emptyLedger, serve, type Engine } from './semel.mts';

const CLIENTS = 100;

/** On PostgreSQL the clients follow a second process, so every change also crosses the database. */
export async function events(engine: Engine) {
  const [ledger, outside] = [emptyLedger(engine), await startOutside()];
  const server = await serve(ledger);
  const followed = engine === 'PostgreSQL' ? await serve(ledger) : server;
  const accounts = await outside.connect(server, 50);
  for (const feed of upTo(2)) await outside.addFeed(server, feed, accounts, 100);
  const drafts = await server.all('/intents?state=prepared');
  const streams = await Promise.all(upTo(CLIENTS).map(() => followed.open('GET', '/events')));
  const heard = streams.map((stream) => {
    const times: number[] = [];
    stream.on(
      'data',
      (chunk: Buffer) => chunk.includes('"intents"') && times.push(performance.now()),
    );
    return times;
  });

  const answered: number[] = [];
  const start = performance.now();
  await each(drafts, 32, async ({ id }) => {
    await server.call('POST', `/intents/${id}/validate`, { revision: 1 });
    answered.push(performance.now());
  });
  while (outside.posts() < drafts.length) await sleep(5);
  const seconds = (performance.now() - start) / 1000;
  await sleep(500);

  // An event that came before the answer may be about another change, so only a later one counts.
  const delays = heard.flatMap((times) =>
    answered.map((at) => (times.find((time) => time >= at) ?? Infinity) - at),
  );
  const perSecond = (heard[0]?.filter((time) => time > start).length ?? 0) / seconds;
  table(
    `Events on ${engine}, to ${String(CLIENTS)} clients`,
    ['Sends a second', 'Median ms', '99th percentile ms', 'Events a second to each client'],
    [[drafts.length / seconds, percentile(delays, 0.5), percentile(delays, 0.99), perSecond]],
  );
  for (const stream of streams) stream.destroy();
  for (const running of new Set([server, followed])) await running.stop();
}
