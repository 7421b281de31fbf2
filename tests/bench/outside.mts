/** The least of a Mastodon server and of a news site that Semel can work with, so that they cost the machine little. */
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { upTo } from './figures.mts';
import type { Item, Server } from './semel.mts';

const FEED_LENGTH = 20;

export async function startOutside() {
  /** When each story of each feed came out. */
  const feeds = new Map<string, Date[]>();
  let posts = 0;

  function feed(name: string) {
    const items = (feeds.get(name) ?? []).map(
      (date, number) =>
        `<item><title>Story ${String(number)} of ${name}</title><link>${origin}/story${name}/${String(number)}</link>
         <pubDate>${date.toUTCString()}</pubDate></item>`,
    );
    return `<rss><channel><title>${name}</title>${items.reverse().slice(0, 100).join('')}</channel></rss>`;
  }

  function answer({ method, url = '', headers }: IncomingMessage) {
    if (url.startsWith('/feed')) return feed(url);
    if (url.startsWith('/story')) return '<html><title>A story</title></html>';
    if (method === 'POST') return JSON.stringify({ id: String(++posts) });
    const name = headers.authorization?.replace('Bearer ', '');
    return JSON.stringify(url.includes('/statuses') ? [] : { id: name, acct: name });
  }

  const server = createServer((request, response) => {
    request.resume().on('end', () => response.end(answer(request)));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const origin = `http://127.0.0.1:${String((server.address() as AddressInfo).port)}`;

  function publish(number: number, stories: number) {
    const name = `/feed${String(number)}`;
    feeds.set(name, [...(feeds.get(name) ?? []), ...upTo(stories).map(() => new Date())]);
    return origin + name;
  }

  return {
    origin,
    publish,
    posts: () => posts,
    connect: (semel: Server, count: number) =>
      Promise.all(
        upTo(count).map((number) =>
          semel.call('POST', '/accounts', {
            network: 'mastodon',
            server: origin,
            credentials: { access_token: `account${String(number)}` },
          }),
        ),
      ),
    addFeed: (semel: Server, number: number, accounts: Item[], backfill = 0) =>
      semel.call('POST', '/feeds', {
        url: publish(number, backfill || FEED_LENGTH),
        account_ids: accounts.map(({ id }) => id),
        backfill,
      }),
  };
}
