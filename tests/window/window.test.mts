/** One editor's first session in the real window. Each step starts where the one before ended. */
import assert from 'node:assert/strict';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, afterEach, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch, until, type AppWindow } from './driver.mjs';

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

void describe('the desktop window', () => {
  before(async () => {
    await mkdir(screenshots, { recursive: true });
    await writeFile(join(scratch, 'xdg-open'), '#!/bin/sh\necho "$1" >"$0.log"\n', { mode: 0o755 });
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

  void it('keeps the own desk apart from the rehearsal', async () => {
    await invoke('open_desk', { kind: 'own' });
    assert.equal((await api<{ rehearsal_url: unknown }>('/session')).rehearsal_url, null);
    assert.deepEqual((await api<{ items: unknown[] }>('/accounts')).items, []);
  });
});
