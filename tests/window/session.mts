/** The app on a throwaway data folder, and what the tests and the pictures do in it. */
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { ENTER, launch, TAB, until, type AppWindow } from './driver.mts';

export const application =
  process.env.SEMEL_DESKTOP_BIN ?? assert.fail('Run this with: make test-window');
export const scratch = await mkdtemp(join(tmpdir(), 'semel-window-'));
export const env = {
  ...process.env,
  SEMEL_DATA_DIR: join(scratch, 'data'),
  SEMEL_DATABASE_URL: undefined,
  // The app finds this session's xdg-open first, which notes the address and opens no browser.
  PATH: [scratch, process.env.PATH].join(delimiter),
  XDG_CONFIG_HOME: scratch,
  GDK_BACKEND: 'x11',
  LANGUAGE: 'en',
  NO_AT_BRIDGE: '1',
};
await writeFile(join(scratch, 'xdg-open'), '#!/bin/sh\necho "$1" >"$0.log"\n', { mode: 0o755 });
await writeFile(join(scratch, 'user-dirs.dirs'), `XDG_DOWNLOAD_DIR="${scratch}/downloads"\n`);

export let app: AppWindow;

export async function start(overrides: NodeJS.ProcessEnv = {}) {
  app = await launch(application, { ...env, ...overrides });
}

export async function end() {
  app.kill();
  await rm(scratch, { recursive: true, maxRetries: 5 });
}

/** The page, once what is moving has been drawn. */
export async function picture() {
  await app.run(
    'return new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 200)))',
  );
  return app.screenshot();
}

/** In the order of their drafts. Mastodon has a second account, after its first. */
export const NETWORKS = [
  'bluesky',
  'facebook',
  'instagram',
  'linkedin',
  'mastodon',
  'threads',
  'x',
];
export const ACCOUNTS = NETWORKS.length + 1;

export const id = (name: string) => `[data-testid="${name}"]`;
export const drafts = (state: string) => `${id('draft')} [data-state="${state}"]`;
export const draftOn = (network: string) => `${id('draft')}:has([data-network="${network}"])`;

export const invoke = <T,>(command: string, input = {}) =>
  app.run<T>('return window.__TAURI_INTERNALS__.invoke(...arguments)', command, input);

export interface Desk {
  url: string;
  token: string;
}

/** A GET, or with a body a POST, that must succeed. */
export async function request<T>({ url, token }: Desk, path: string, body?: object) {
  const response = await fetch(`${url}/api/v1${path}`, {
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  });
  const text = await response.text();
  assert.ok(response.ok, `${path}: ${text}`);
  return JSON.parse(text) as T;
}

/** The desk that the window shows. */
export const shownDesk = () => invoke<Desk>('current_desk');

export const api = async <T,>(path: string) => request<T>(await shownDesk(), path);

/** Where the switches of a desk's rehearsal are. */
export const controls = async (desk: Desk) =>
  (await request<{ rehearsal_url: string }>(desk, '/session')).rehearsal_url;

/** What the simulated networks really hold. */
export async function ledger(desk?: Desk) {
  const state = await fetch(`${await controls(desk ?? (await shownDesk()))}/state`);
  const { networks } = (await state.json()) as {
    networks: { network: string; posts: { text: string; url: string }[] }[];
  };
  return networks.flatMap(({ network, posts }) => posts.map((post) => ({ ...post, network })));
}

export const everyDraftIsReady = () => app.find(id('validate'), `Validate ${String(ACCOUNTS)}`);

/** The server and the token of a rehearsal's main Mastodon account. */
export async function mastodonOf(desk: Desk, dataDir: string) {
  const saved = await readFile(join(dataDir, 'rehearsal/newsroom-mastodon.json'), 'utf8');
  const { tokens } = JSON.parse(saved) as {
    tokens: Record<string, { holder: { accounts: string[] } }>;
  };
  const token = Object.keys(tokens).find((secret) =>
    tokens[secret]?.holder.accounts.includes('lefil'),
  );
  const { items } = await request<{ items: { network: string; server: string }[] }>(
    desk,
    '/accounts',
  );
  return { server: items.find(({ network }) => network === 'mastodon')?.server, token };
}

/** Posts on the main Mastodon account from outside Semel. */
export async function postByHand(status: string) {
  const { server, token } = await mastodonOf(await shownDesk(), env.SEMEL_DATA_DIR);
  const headers = { authorization: `Bearer ${String(token)}` };
  const body = new URLSearchParams({ status });
  assert.ok(
    (await fetch(new URL('/api/v1/statuses', server), { method: 'POST', headers, body })).ok,
  );
}

export async function setFault(network: string, fault: string) {
  await app.click(`${id(`fault-${network}`)} [value="${fault}"]`);
  await app.see('[data-faulty="true"]', fault ? 1 : 0);
  await app.run('document.activeElement.blur()');
}

/** Tabs to the button with this text, and presses it. */
export async function press(text: string) {
  await until(`the focus on “${text}”`, async () => {
    await app.type(TAB);
    return (await app.read('button:focus', 'textContent'))[0] === text;
  });
  await app.type(ENTER);
}

/** Drops an image on a draft, as the window does with a file from the desktop: plain, or the top of `source`. */
export const drop = (network: string, width: number, height: number, source = '') =>
  app.run(
    `const [selector, width, height, source] = arguments;
     const canvas = Object.assign(document.createElement('canvas'), { width, height });
     const pen = Object.assign(canvas.getContext('2d'), { fillStyle: 'teal' });
     pen.fillRect(0, 0, width, height);
     const art = [...document.images].find(({ src }) => src === source);
     if (art) pen.drawImage(art, 0, 0, width, (width * art.naturalHeight) / art.naturalWidth);
     const draft = document.querySelector(selector);
     draft.scrollIntoView();
     const { x, y } = draft.getBoundingClientRect();
     const file = { bytes: atob(canvas.toDataURL().split(',')[1]) };
     dispatchEvent(new CustomEvent('nativedrag', { detail: { at: { x: x + 9, y: y + 9 }, file } }));`,
    draftOn(network),
    width,
    height,
    source,
  );
