/** Every list, filter and search through the API, on a short history and a long one. */
import { text } from 'node:stream/consumers';
import { milliseconds, percentile, table, upTo } from './figures.mts';
import { serve, type Ledger, type Server } from './semel.mts';

const RUNS = 15;
const DAY = 86_400_000;

interface Intent {
  id: string;
  key: string;
  link: string;
  article_id: string;
  article_title: string;
  updated_at: string;
  post: { remote_id: string };
}

/** What to ask for. The things named are among the oldest, which a scan from the newest would reach last. */
async function requests(server: Server): Promise<Record<string, string>> {
  const old = await server.call<Intent>('GET', '/intents/1001');
  const place = /in (\w+)$|^(\S+) :/.exec(old.article_title)?.slice(1).join('') ?? '';
  const period = (start: number, days: number) =>
    `from=${new Date(start).toISOString()}&to=${new Date(start + days * DAY).toISOString()}`;
  const then = Date.parse(old.updated_at);
  const search = (words: string) => `/intents?q=${encodeURIComponent(words)}`;
  return {
    Counts: '/summary',
    Review: '/articles?review=true',
    Articles: '/articles',
    'Held articles': '/articles?held=true',
    'Old articles': '/articles?old=true',
    'An article’s history': `/articles/${old.article_id}/history`,
    Intents: '/intents',
    'Intents, last page': '/intents?cursor=500',
    'Intents by state': '/intents?state=published',
    'Intents by rare state': '/intents?state=uncertain',
    'Intents by account': '/intents?account_id=3',
    'Intents by account and state': '/intents?account_id=3&state=cancelled',
    'Intents by account and rare state': '/intents?account_id=3&state=deleted',
    'Intents by cause': '/intents?cause=stale',
    'Overdue intents': '/intents?overdue=true',
    'Search, common word': search('THEATRE'),
    'Search, rare word': search(place),
    'Search, a whole headline': search(old.article_title),
    'Search, no match': search('zeppelin'),
    'Search, common words that never meet': search('orchestra mairie'),
    'Search, two letters, no match': search('qz'),
    'Search, an editor’s words': search('habitants'),
    'Search, a key': search(old.key),
    'Search by account and state': `${search('harbour')}&account_id=3&state=published`,
    'Search by rare state': `${search('harbour')}&state=uncertain`,
    'Calendar, a past day': `/calendar?${period(then, 1)}`,
    'Calendar, next week': `/calendar?${period(Date.now(), 7)}`,
    Trail: '/trail',
    'Trail by person': '/trail?actor=night+desk',
    'Trail by unknown person': '/trail?actor=nobody',
    'Trail by account': '/trail?account_id=3',
    'Trail by article': `/trail?article_id=${old.article_id}`,
    'Trail by rare event': '/trail?event=account_connected',
    'Trail by past day': `/trail?${period(then, 1)}`,
    'Trail by account, event and day': `/trail?account_id=3&event=published&${period(then, 1)}`,
    'An intent’s trail': `/intents/${old.id}/trail`,
    'Story by key': `/story?q=${old.key}`,
    'Story by address': `/story?q=${encodeURIComponent(old.link)}`,
    'Story by post': `/story?q=${old.post.remote_id}`,
    ...Object.fromEntries(
      [
        'accounts',
        'feeds',
        'duplicates',
        'incidents',
        'proposals',
        'removals',
        'withdrawals',
        'alerts',
        'pauses',
      ].map((name) => [`\`/${name}\``, `/${name}`]),
    ),
  };
}

async function medians(ledger: Ledger) {
  const server = await serve(ledger);
  const times = new Map<string, number>();
  for (const [name, path] of Object.entries(await requests(server))) {
    const runs: number[] = [];
    while (runs.length < RUNS)
      runs.push(await milliseconds(async () => text(await server.open('GET', path))));
    times.set(name, percentile(runs, 0.5));
  }
  await server.stop();
  return times;
}

export async function lists(short: Ledger, long: Ledger) {
  const [before, after] = [await medians(short), await medians(long)];
  const rows = [...before].map(([name, small]) => {
    const large = after.get(name) ?? NaN;
    return [name, small, large, large < 10 || large <= 2 * small ? '' : 'over'];
  });
  table(`Lists on ${long.engine}, in ms`, ['', 'Short history', 'Long history', 'Target'], rows);
}

export async function exportTrail(ledger: Ledger) {
  const server = await serve(ledger);
  const start = performance.now();
  const memory: number[] = [];
  let bytes = 0;
  for await (const chunk of await server.open('GET', '/trail/export?format=json')) {
    bytes += (chunk as Buffer).length;
    memory.push(server.megabytes('VmRSS'));
  }
  const quarters = upTo(4).map(
    (quarter) => memory[Math.ceil((memory.length * (quarter + 1)) / 4) - 1] ?? NaN,
  );
  const row = [bytes / 1e6, (performance.now() - start) / 1000, quarters.join(', ')];
  table(
    `Export of the trail on ${ledger.engine}`,
    ['MB', 'Seconds', 'Server’s MB after each quarter'],
    [row],
  );
  await server.stop();
}
