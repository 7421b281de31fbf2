/** The routes that are not lists, the server's start and its rest, on a short history and a long one. */
import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Timings, upTo } from './figures.mts';
import { startOutside } from './outside.mts';
import { serve, type Item, type Ledger, type Server } from './semel.mts';

const RUNS = 5;
/** One whole round of the sweeper's chores. */
const REST_SECONDS = 5;
const DAY = 86_400_000;

interface Intent extends Item {
  article_id: string;
  version: number;
  revision: number;
}

/** Times a request under the name of its route, in which `{}` stands for each value of the template. */
function stopwatch(server: Server, timings: Timings) {
  return (parts: TemplateStringsArray, ...values: string[]) =>
    async <T = Item,>(body?: object | string, variant = '') => {
      const [method = '', path = ''] = String.raw(parts, ...values).split(' ');
      const name = `\`${parts.join('{}')}\` ${variant}`.trim();
      const answer = await timings.time(name, async () =>
        text(await server.open(method, path, body)),
      );
      return (answer.startsWith('{') ? JSON.parse(answer) : null) as T;
    };
}

interface Round {
  server: Server;
  outside: Awaited<ReturnType<typeof startOutside>>;
  time: ReturnType<typeof stopwatch>;
  /** Tells what this round makes from what the others do. */
  number: number;
  /** Among the oldest, published, and on a Mastodon account that has its share of the history. */
  old: Intent & { account_id: string; link: string };
}

const inDays = (days: number) => new Date(Date.now() + days * DAY).toISOString();

async function reads({ time, old }: Round) {
  const [account, article] = [old.account_id, old.article_id];
  for (const read of [
    time`GET /healthz`,
    time`GET /metrics`,
    time`GET /auth/options`,
    time`GET /accounts/${account}`,
    time`GET /accounts/${account}/slot`,
    time`GET /accounts/${account}/usage`,
    time`GET /alerting`,
    time`GET /articles/${article}`,
    time`GET /calendar/instants?local=2030-01-01T12:00`,
    time`GET /image-hosting`,
    time`GET /incidents?account_id=${account}`,
    time`GET /intents/${old.id}`,
    time`GET /intents/${old.id}/attempts`,
    time`GET /intents/${old.id}/comparison`,
    time`GET /intents/${old.id}/posts`,
    time`GET /invitations`,
    time`GET /networks`,
    time`GET /people`,
    time`GET /presence`,
    time`GET /proposals?article_id=${article}`,
    time`GET /rules`,
    time`GET /session`,
    time`GET /sessions`,
    time`GET /settings`,
    time`GET /tokens`,
    time`GET /trail/export?format=csv&article_id=${article}`,
  ])
    await read();
}

/** Nothing here comes due, so nothing is sent to the demo's networks, which no longer run. */
async function drafts({ time, number, old }: Round) {
  let draft = await time`POST /intents/${old.id}/campaigns`<Intent>();
  const { id, article_id: article } = draft;
  const words = `New words ${String(number)}`;
  const named = (more = {}) => ({ version: draft.version, ...more });
  draft = await time`PATCH /intents/${id}`({ revision: draft.revision, text: words });
  draft = await time`POST /intents/${id}/reset`({ revision: draft.revision });
  draft = await time`POST /intents/${id}/validate`(
    { revision: draft.revision, at: inDays(2) },
    'for later',
  );
  draft = await time`POST /intents/${id}/reschedule`(named({ at: inDays(3) }));
  draft = await time`POST /intents/${id}/withdraw`(named());
  draft = await time`POST /intents/${id}/cancel`(named());
  draft = await time`POST /intents/${id}/restore`(named());
  const proposal = await time`POST /proposals`({ intent_id: id, text: `${words}, proposed` });
  await time`POST /proposals/${proposal.id}/apply`({ revision: draft.revision });
  const other = await time`POST /proposals`({ intent_id: id, text: `${words}, unwanted` });
  await time`POST /proposals/${other.id}/dismiss`();
  await time`PUT /presence`({ article_id: article });
  await time`PUT /articles/${article}/message`({ revision: 0, text: words });
  await time`POST /articles/${article}/notes`({ text: words });
  draft = await time`GET /intents/${id}`();
  await time`POST /intents/cancellations`({ items: [named({ id })] });
  await time`POST /intents/${old.id}/correction`({ text: `Correction: ${words}` });
}

async function tools({ time, old }: Round) {
  const { article_id, account_id } = old;
  for (const [name, input, variant = ''] of [
    ['find_articles', {}, ', the newest'],
    ['find_articles', { query: 'theatre' }, ', a common word'],
    ['find_articles', { query: 'orchestra mairie' }, ', words that never meet'],
    ['find_articles', { query: old.link }, ', an address'],
    ['list_accounts', {}],
    ['read_history', { article_id }],
    ['propose_post', { article_id, account_id, text: 'Once more' }],
  ] as const) {
    const call = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name, arguments: input },
    };
    const { result } = await time`POST /mcp`<{ result: { isError?: boolean } }>(
      call,
      name + variant,
    );
    assert(!result.isError, JSON.stringify(result));
  }
}

/** A new account and a new feed, from their first post to their removal. */
async function sources({ server, outside, time, number, old }: Round) {
  const credentials = { access_token: `actions${String(number)}` };
  const account = await time`POST /accounts`({
    network: 'mastodon',
    server: outside.origin,
    credentials,
  });
  const url = outside.publish(number, 20);
  await time`POST /feeds/find`({ url });
  const feed = await time`POST /feeds`({ url, account_ids: [account.id], backfill: 3 });
  outside.publish(number, 1);
  await time`POST /feeds/${feed.id}/refresh`();
  await time`GET /feeds/${feed.id}`();
  const [first, second, third] = await server.all<Intent>(`/intents?account_id=${account.id}`);
  assert(first && second && third);
  await time`GET /articles/${first.article_id}/card`();
  await time`POST /articles/${first.article_id}/open`();
  await time`POST /articles/${second.article_id}/merge`({ into: third.article_id });
  await time`POST /articles/${third.article_id}/ignore`();
  await time`POST /intents/${first.id}/validate`({ revision: first.revision }, 'for now');
  await time`POST /accounts/${account.id}/check`();
  await time`POST /accounts/${account.id}/scan`();
  await time`GET /feeds/${feed.id}/mapping`();
  await time`POST /feeds/${feed.id}/mapping`(
    `old,new\n${old.link},${outside.origin}/story/moved${String(number)}\n`,
  );
  await time`PATCH /feeds/${feed.id}`({
    account_ids: [account.id, old.account_id],
    tracking: ['ref'],
  });
  await time`DELETE /feeds/${feed.id}`();
  const hook = { url: `${outside.origin}/site${String(number)}`, account_ids: [account.id] };
  await time`POST /webhooks`(hook);
  await time`POST /articles`({ account_ids: [old.account_id], text: `Flash ${String(number)}` });
}

async function administration({ time, number, old: { account_id } }: Round) {
  await time`PATCH /accounts/${account_id}`({ template: `{title} ${String(number)} {link}` });
  const policy = { quiet_hours: null, second_reader: false, spacing_minutes: number, tags: null };
  await time`PUT /accounts/${account_id}/policy`(policy);
  await time`POST /accounts/${account_id}/measure`({ text: 'A few words' });
  const pause = await time`POST /pauses`({ account_id, reason: 'A benchmark' });
  await time`DELETE /pauses/${pause.id}`();
  const rule = await time`POST /rules`({ account_ids: [account_id], keywords: ['harbour'] });
  await time`DELETE /rules/${rule.id}`();
  await time`PUT /settings`({
    name: 'Bench',
    time_zone: 'Europe/Paris',
    undo: false,
    draft_hours: 73 + number,
  });
  await time`PUT /alerting`({ language: number % 2 ? 'en' : 'fr' });
}

async function people({ server, time, number }: Round) {
  const login = {
    email: `editor${String(number)}@bench.example`,
    password: 'a long enough phrase',
  };
  const { path } = await server.call<{ path: string }>('POST', '/invitations', { role: 'editor' });
  await time`POST /auth/join`({
    ...login,
    name: `Editor ${String(number)}`,
    secret: path.split(/[/#=]/).at(-1),
  });
  await time`POST /auth/sign-in`(login);
  const person = (await server.all('/people?')).at(-1) ?? assert.fail('Nobody has joined');
  await time`PATCH /people/${person.id}`({ disabled: true });
  const token = await time`POST /tokens`({ name: `action ${String(number)}`, role: 'agent' });
  await time`DELETE /tokens/${token.id}`();
  const invitation = await time`POST /invitations`({ role: 'editor' });
  await time`DELETE /invitations/${invitation.id}`();
}

async function endings({ time, old: { article_id: article } }: Round) {
  await time`POST /articles/${String(Number(article) + 1)}/merge`(
    { into: article },
    'of published articles',
  );
  await time`POST /articles/${article}/withdrawal`({ reason: 'A benchmark' });
  await time`GET /articles/${article}/withdrawal`();
  await time`GET /articles/${article}/withdrawal/proof`();
  await time`POST /articles/${article}/erasure`();
}

async function measure(ledger: Ledger) {
  const timings = new Timings();
  const [server, outside] = [await serve(ledger), await startOutside()];
  timings.add('Start, to listening', server.startMilliseconds);
  // The first round holds what is overdue since the ledger was made.
  await sleep(REST_SECONDS * 1000);
  const before = server.cpuSeconds();
  await sleep(REST_SECONDS * 1000);
  timings.add(
    'Processor time, each second at rest',
    (1000 * (server.cpuSeconds() - before)) / REST_SECONDS,
  );

  const time = stopwatch(server, timings);
  const { items } = await server.call<{ items: Round['old'][] }>(
    'GET',
    '/intents?account_id=1&state=published&cursor=1000',
  );
  for (const number of upTo(RUNS)) {
    // A round also takes the article after its own, to merge it.
    const old = items[2 * number + 1] ?? assert.fail('The history is too short');
    for (const part of [reads, tools, drafts, sources, administration, people, endings])
      await part({ server, outside, time, number, old });
  }
  await server.stop();
  return timings;
}

export async function actions(short: Ledger, long: Ledger) {
  (await measure(short)).compare(`Actions on ${long.engine}, in ms`, await measure(long));
}
