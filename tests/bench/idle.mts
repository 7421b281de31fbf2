/** What a desk with 200 feeds and 50 accounts costs at rest, and whether a week's work leaves its memory larger. */
import { setTimeout as sleep } from 'node:timers/promises';
import { each, table, upTo } from './figures.mts';
import { startOutside } from './outside.mts';
import { emptyLedger, serve, type Engine, type Item } from './semel.mts';

/** One whole round of reads of the feeds. */
const IDLE_SECONDS = Number(process.env.SEMEL_BENCH_IDLE ?? 120);
const ARTICLES_AN_HOUR = 5;

export async function idle(engine: Engine) {
  const [server, outside] = [await serve(emptyLedger(engine)), await startOutside()];
  const accounts = await outside.connect(server, 50);
  const feeds: Item[] = [];
  for (const number of upTo(200))
    feeds.push(await outside.addFeed(server, number, accounts.slice(0, 14)));

  await sleep(5000);
  const before = server.cpuSeconds();
  await sleep(IDLE_SECONDS * 1000);
  const percent = (100 * (server.cpuSeconds() - before)) / IDLE_SECONDS;

  const days: number[] = [];
  for (const hour of upTo(7 * 24)) {
    for (const story of upTo(ARTICLES_AN_HOUR))
      outside.publish((hour * ARTICLES_AN_HOUR + story) % feeds.length, 1);
    await each(feeds, 4, ({ id }) => server.call('POST', `/feeds/${id}/refresh`));
    const drafts = await server.all('/intents?state=prepared');
    await each(drafts, 4, ({ id }) =>
      server.call('POST', `/intents/${id}/validate`, { revision: 1 }),
    );
    if (hour % 6 === 5)
      await each(accounts, 1, ({ id }) => server.call('POST', `/accounts/${id}/scan`));
    if (hour % 24 === 23) days.push(server.megabytes('VmRSS'));
  }
  table(
    `At rest, then a week’s work without a pause, on ${engine}`,
    ['Percent of a core at rest', 'Posts', 'MB after each day'],
    [[percent.toFixed(2), outside.posts(), days.join(', ')]],
  );
  await server.stop();
}
