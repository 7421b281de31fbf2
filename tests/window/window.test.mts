/** One editor's first session in the real window. Each step starts where the one before ended. */
import assert from 'node:assert/strict';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, afterEach, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { CONTROL, ENTER, ESCAPE, launch, TAB, until, type AppWindow } from './driver.mjs';

interface Post {
  text: string;
  url: string;
}

const application = process.env.SEMEL_DESKTOP_BIN ?? assert.fail('Run this with: make test-window');
const screenshots = join(import.meta.dirname, 'screenshots');
const scratch = await mkdtemp(join(tmpdir(), 'semel-window-'));
const env = {
  ...process.env,
  SEMEL_DATA_DIR: join(scratch, 'data'),
  SEMEL_DATABASE_URL: undefined,
  // The app finds this test's xdg-open first, which notes the address and opens no browser.
  PATH: [scratch, process.env.PATH].join(delimiter),
  XDG_CONFIG_HOME: scratch,
  GDK_BACKEND: 'x11',
  LANGUAGE: 'en',
  NO_AT_BRIDGE: '1',
};

const id = (name: string) => `[data-testid="${name}"]`;
const drafts = (state: string) => `${id('draft')} [data-state="${state}"]`;

let app: AppWindow;

const invoke = <T,>(command: string, input = {}) =>
  app.run<T>('return window.__TAURI_INTERNALS__.invoke(...arguments)', command, input);

async function get<T>(url: string, token = '') {
  const response = await fetch(url, { headers: { authorization: `Bearer ${token}` } });
  assert.equal(response.status, 200, url);
  return (await response.json()) as T;
}

async function api<T>(path: string) {
  const desk = await invoke<{ url: string; token: string }>('current_desk');
  return get<T>(`${desk.url}/api/v1${path}`, desk.token);
}

/** What the simulated networks really hold. */
async function ledger() {
  const session = await api<{ rehearsal_url: string }>('/session');
  const state = await get<{ networks: { posts: Post[] }[] }>(`${session.rehearsal_url}/state`);
  return state.networks.flatMap((network) => network.posts);
}

/** The open article shows three permalinks; the networks hold those posts and no other like them. */
async function assertOnePostPerAccount() {
  await app.see(drafts('published'), 3);
  const links = await app.read(id('permalink'), 'href');
  const [text] = await app.read(`${id('draft')} .post-text`, 'textContent');
  assert.ok(text);
  const posts = (await ledger()).filter((post) => post.text === text);
  assert.deepEqual(posts.map((post) => post.url).sort(), links.sort());
  assert.equal(new Set(links).size, 3);
  for (const link of links) assert.ok((await (await fetch(link)).text()).includes(text), link);
}

async function validate() {
  await app.see(drafts('prepared'), 3);
  // A badge may come and go between two looks from here, so the page itself notes each one.
  await app.run(
    `const seen = (window.seen = new Set());
     new MutationObserver(() =>
       document.querySelectorAll(arguments[0]).forEach((badge) => seen.add(badge.dataset.state)),
     ).observe(document.body, { subtree: true, childList: true, attributes: true });`,
    `${id('draft')} [data-state]`,
  );
  await app.click(`${id('validate')}:enabled`);
  await app.see(`${id('validate')}:disabled`);
  await assertOnePostPerAccount();
  const seen = await app.run<string[]>('return [...window.seen]');
  return seen.filter((state) => state !== 'prepared' && state !== 'queued');
}

/** Posts on the main Mastodon account from outside Semel. */
async function postByHand(status: string) {
  const saved = await readFile(join(scratch, 'data/rehearsal/newsroom-mastodon.json'), 'utf8');
  const { tokens } = JSON.parse(saved) as { tokens: Record<string, { account: string }> };
  const token = Object.keys(tokens).find((secret) => tokens[secret]?.account === 'lefil');
  const { items } = await api<{ items: { network: string; server: string }[] }>('/accounts');
  const server = items.find(({ network }) => network === 'mastodon')?.server;
  const headers = { authorization: `Bearer ${String(token)}` };
  const body = new URLSearchParams({ status });
  assert.ok(
    (await fetch(new URL('/api/v1/statuses', server), { method: 'POST', headers, body })).ok,
  );
}

async function setFault(network: string, fault: string) {
  await app.click(`${id(`fault-${network}`)} [value="${fault}"]`);
  await app.see('[data-faulty="true"]', fault ? 1 : 0);
  await app.run('document.activeElement.blur()');
}

/** Tabs to the button with this text, and presses it. */
async function press(text: string) {
  await until(`the focus on “${text}”`, async () => {
    await app.type(TAB);
    return (await app.read('button:focus', 'textContent'))[0] === text;
  });
  await app.type(ENTER);
}

void describe('the desktop window', () => {
  before(async () => {
    await mkdir(screenshots, { recursive: true });
    await writeFile(join(scratch, 'xdg-open'), '#!/bin/sh\necho "$1" >"$0.log"\n', { mode: 0o755 });
    await writeFile(join(scratch, 'user-dirs.dirs'), `XDG_DOWNLOAD_DIR="${scratch}/downloads"\n`);
    app = await launch(application, env);
  });
  afterEach(async (test) => {
    await app.run(
      'return new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 200)))',
    );
    await writeFile(join(screenshots, `${test.name}.png`), await app.screenshot());
  });
  after(async () => {
    app.kill();
    await rm(scratch, { recursive: true, maxRetries: 5 });
  });

  void it('offers two doors on first launch', async () => {
    await app.see(`${id('door-rehearsal')}, ${id('door-own')}`, 2);
  });

  void it('opens the rehearsal on eight articles', async () => {
    await app.click(id('door-rehearsal'));
    await app.see(id('article-row'), 8);
    await app.see(drafts('prepared'), 3);
    assert.deepEqual(await ledger(), []);
    const [shown, whole] = await Promise.all(
      ['clientHeight', 'scrollHeight'].map((height) => app.read('.drafts', height)),
    );
    assert.deepEqual(whole, shown, 'three drafts fit without scrolling');
    await until('their pictures', async () => {
      const widths = await app.read(`${id('article-row')} img`, 'naturalWidth');
      return widths.filter(Boolean).length === 8;
    });
  });

  void it('shows a validated article as sending, then published', async () => {
    assert.deepEqual(await validate(), ['sending', 'published']);
  });

  void it('opens a permalink in the system’s browser', async () => {
    const [link] = await app.read(id('permalink'), 'href');
    await app.click(id('permalink'));
    const opened = await until('xdg-open', () => readFile(join(scratch, 'xdg-open.log'), 'utf8'));
    assert.equal(opened.trim(), link);
  });

  void it('opens nothing but web addresses, and never leaves the app', async () => {
    const url = pathToFileURL(scratch).href;
    const refusal = await app.run<string>(
      'return window.__TAURI_INTERNALS__.invoke("plugin:opener|open_url", arguments[0]).catch(String)',
      { url },
    );
    assert.match(refusal, /not allowed/i);

    const [link] = await app.read(id('permalink'), 'href');
    await app.run('location.assign(arguments[0])', link);
    await assertOnePostPerAccount();
    assert.equal(await app.run('return location.protocol'), 'tauri:');
  });

  void it('shows a cut send as uncertain, then published, with one post', async () => {
    for (const network of ['mastodon', 'bluesky']) {
      await app.click(`${id(`fault-${network}`)} [value="created_then_cut"]`);
    }
    await app.see('[data-faulty="true"]', 2);
    await app.click(`${id('article-row')}[data-finished="false"]`);
    assert.deepEqual(await validate(), ['sending', 'uncertain', 'published']);
  });

  void it('finds everything after being killed and restarted', async () => {
    const posts = await ledger();
    app.kill();
    await until('the links to stop answering', async () => {
      const answers = await Promise.allSettled(posts.map(({ url }) => fetch(url)));
      return answers.every(({ status }) => status === 'rejected');
    });
    app = await launch(application, env);

    await app.see(id('article-row'), 6);
    await app.click('a[href^="/publications"]');
    await app.see(`${id('intent-row')} [data-state="published"]`, 6);
    assert.deepEqual(await ledger(), posts);
    for (const { url } of posts) assert.equal((await fetch(url)).status, 200);
  });

  void it('publishes only the ticked draft', async () => {
    await app.type('1');
    await app.see(drafts('prepared'), 3);
    for (const place of ['2', '3']) await app.click(`.draft:nth-child(${place}) input`);
    await app.type(ENTER, CONTROL);
    await app.see(drafts('published'));
    await app.click('.draft:nth-child(2) input');
    await app.find('.rehearsal', '3 posts');
    assert.equal((await ledger()).length, 7);
  });

  void it('compares an uncertain send with the account', async () => {
    const [text] = await app.read(`${id('draft')} textarea`, 'value');
    await setFault('mastodon', 'cut_uncreated');
    await app.type(ENTER, CONTROL);
    await app.see(drafts('uncertain'));
    await app.type('3');
    await app.find('.case .notice', 'Not found on the account');
    await setFault('mastodon', '');
    await postByHand(`Breaking: ${String(text)}`);
    await app.type('c');
    await app.find(`${id('post')} mark`, 'Breaking');
  });

  void it('says what sending again risks', async () => {
    await app.type('r');
    await app.find('[role=dialog]', 'will show the post twice');
  });

  void it('resolves the uncertain send from the keyboard', async () => {
    await app.type(ESCAPE);
    await app.see('[role=dialog]', 0);
    await app.type('y');
    await app.see('.case [data-state="published"]');
    assert.equal((await ledger()).length, 8);
  });

  void it('shows a duplicate side by side', async () => {
    await app.type('l');
    await press('Plant a duplicate');
    await app.see('.case [data-state="open"]');
    await app.find('.case', 'Counts read');
    await app.find('.rehearsal', '9 posts');
    assert.equal((await ledger()).length, 12);
  });

  void it('names what a deletion loses', async () => {
    await app.type('d');
    await app.find('[role=dialog]', 'You lose');
  });

  void it('deletes the duplicate from the keyboard', async () => {
    const [victim, keeper] = await app.read(`.case ${id('post')} a`, 'href');
    await app.type(ENTER, CONTROL);
    await app.see('.case [data-state="deleted"]');
    const left = (await ledger()).map(({ url }) => url);
    assert.deepEqual(
      [victim, keeper].map((url) => left.includes(String(url))),
      [false, true],
    );
  });

  void it('saves the trail in the downloads folder, overwriting nothing', async () => {
    await app.type('4');
    await app.find('.timeline', 'chose to delete');
    for (const name of ['semel-trail-1.csv', 'semel-trail-2.csv']) {
      await app.type('e');
      await app.find('.outcome', name);
      assert.match(await readFile(join(scratch, 'downloads', name), 'utf8'), /pair_deleted/);
    }
  });

  void it('finds a story from a permalink, and copies it', async () => {
    const cut = (await ledger()).filter(({ text }) => text.startsWith('Budget'));
    await app.type(`/${String(cut[0]?.url)}${ENTER}`);
    await app.find(id('story'), 'Semel found the post on the account');
    await app.see(`${id('story')} ${id('post')}`, cut.length);
    await app.type('c');
    await app.find(id('story'), 'Summary copied');
  });

  void it('counts the incident', async () => {
    await app.type('l');
    await app.see('tbody tr', 2);
  });

  void it('replays the incident', async () => {
    await press('Replay');
    await app.find('[role=dialog]', 'Passed');
    await app.see(id('ledger-post'));
    await app.see('[data-key="true"]');
  });

  void it('keeps the own desk apart from the rehearsal', async () => {
    await invoke('open_desk', { kind: 'own' });
    assert.equal((await api<{ rehearsal_url: unknown }>('/session')).rehearsal_url, null);
    assert.deepEqual((await api<{ items: unknown[] }>('/accounts')).items, []);
  });
});
