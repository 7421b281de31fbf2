/** The app as a client of a real `semel serve`, with a real keychain. Each step starts where the one before ended. */
import assert from 'node:assert/strict';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { startKeychain, startPanel, startServer } from './desktop.mts';
import { CONTROL, ENTER, until } from './driver.mts';
import {
  ACCOUNTS,
  app,
  drafts,
  end,
  env,
  everyDraftIsReady,
  id,
  ledger,
  picture,
  request,
  scratch,
  shownDesk,
  start,
} from './session.mts';

const ANNA = { name: 'Anna', email: 'anna@lefil.example', password: 'seven herons wade' };
const SCREENSHOTS = join(import.meta.dirname, 'screenshots');

const server = await startServer({ ...env, SEMEL_DATA_DIR: join(scratch, 'server') });
const keychain = await startKeychain(join(scratch, 'keychain'));
const panel = await startPanel();

async function publicly<T>(path: string, body: object) {
  const headers = { 'content-type': 'application/json', 'semel-request': '1' };
  const response = await fetch(server.url + path, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  });
  const text = await response.text();
  assert.ok(response.ok, text);
  return JSON.parse(text || 'null') as T;
}

/** Anna on another device. */
async function elsewhere() {
  const { email, password } = ANNA;
  const { token } = await publicly<{ token: string }>('/auth/sign-in', {
    email,
    password,
    device: 'Phone',
  });
  return { url: server.url, token };
}

async function enter(field: string, text: string) {
  await app.click(`[name=${field}]`);
  await app.type('a', CONTROL);
  await app.type(text);
}

async function keep(name: string) {
  await mkdir(SCREENSHOTS, { recursive: true });
  await writeFile(join(SCREENSHOTS, `team-${name}.png`), await picture());
}

async function filesHolding(text: string) {
  const entries = await readdir(env.SEMEL_DATA_DIR, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((each) => each.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  // WebKit's temporary files come and go.
  const contents = await Promise.all(files.map((file) => readFile(file).catch(() => undefined)));
  // The page's storage is in UTF-16.
  const forms = [Buffer.from(text), Buffer.from(text, 'utf16le')];
  return files.filter((_, index) => forms.some((form) => contents[index]?.includes(form)));
}

void describe('the desktop app on a team’s server', () => {
  before(async () => {
    const { path } = await request<{ path: string }>(server, '/invitations', {
      email: ANNA.email,
      role: 'editor',
    });
    await publicly('/auth/join', { ...ANNA, secret: path.split('#')[1] });
    await start();
  });

  after(async () => {
    await Promise.all([server.stop(), panel.stop(), keychain.stop()]);
    await end();
  });

  void it('refuses plain HTTP to another machine, then joins and signs in', async () => {
    await app.see(id('door-team'));
    await keep('doors');
    await app.click(id('door-team'));
    await enter('address', `http://semel.example${ENTER}`);
    await app.find('[role=alert]', 'must start with https://');
    await keep('address');
    await enter('address', server.url + ENTER);

    await enter('email', ANNA.email);
    await enter('password', `not her password${ENTER}`);
    await app.find('[role=alert]', 'password');
    await keep('sign-in');
    await enter('password', ANNA.password + ENTER);
    await app.find('.person', 'Anna');
    await panel.lists('tray', 'Your team');
    await until('the count', () =>
      Promise.resolve(/\d articles to review/.test(panel.state.tray.join())),
    );
  });

  void it('keeps the token in the keychain, and neither in the page nor in a file', async () => {
    const token = await keychain.read();
    const { name } = await request<{ name: string }>({ url: server.url, token }, '/session');
    assert.equal(name, 'Anna');
    const desk = await shownDesk();
    assert.ok(!JSON.stringify(desk).includes(token));
    await assert.rejects(
      request({ url: server.url, token: desk.token }, '/session'),
      /unauthenticated/,
    );
    assert.deepEqual(await filesHolding(token), []);
    assert.ok((await filesHolding(server.url)).includes(join(env.SEMEL_DATA_DIR, 'desktop.json')));
  });

  void it('says that it is offline, and keeps no validation for later', async () => {
    await everyDraftIsReady();
    await server.stop();
    await app.find(id('offline'), 'Offline');
    await app.click(id('validate'));
    await app.find(`${id('draft')} [role=alert]`, 'not answering');
    await keep('offline');
    await panel.lists('tray', 'Not answering');

    await server.start();
    await app.see('.stream-notice > *', 0);
    const { items } = await request<{ items: { state: string }[] }>(server, '/intents');
    assert.deepEqual(new Set(items.map(({ state }) => state)), new Set(['prepared']));
    assert.deepEqual(await ledger(server), []);
  });

  void it('validates under the person’s name', async () => {
    await app.click(id('validate'));
    await app.see(drafts('published'), ACCOUNTS);
    assert.equal((await ledger(server)).length, ACCOUNTS);
    const { items } = await request<{ items: { actor: string }[] }>(
      server,
      '/trail?event=validated',
    );
    assert.deepEqual(new Set(items.map(({ actor }) => actor)), new Set(['Anna']));
  });

  void it('quits with no warning for the team’s posts, and starts again signed in', async () => {
    const { items } = await request<{ items: { id: string; revision: number; lack: unknown }[] }>(
      server,
      '/intents?state=prepared',
    );
    const draft = items.find(({ lack }) => !lack) ?? assert.fail('no draft');
    const at = new Date(Date.now() + 3_600_000);
    await request(server, `/intents/${draft.id}/validate`, { revision: draft.revision, at });
    await panel.lists('tray', '1 post queued or scheduled');
    const { url } = await shownDesk();
    panel.click('Quit Semel');
    await until('the app to end', () =>
      fetch(url).then(
        () => false,
        () => true,
      ),
    );

    app.kill();
    await start();
    await app.find('.person', 'Anna');
  });

  void it('signs out, here and on the server', async () => {
    const token = await keychain.read();
    await app.click(id('sign-out'));
    await enter('email', ANNA.email);
    assert.equal(await keychain.read(), '');
    await assert.rejects(request({ url: server.url, token }, '/session'), /unauthenticated/);
    await enter('password', ANNA.password + ENTER);
    await app.find('.person', 'Anna');
  });

  void it('asks to sign in again once its session is revoked', async () => {
    const headers = { authorization: `Bearer ${await keychain.read()}` };
    assert.ok((await fetch(`${server.url}/api/v1/session`, { method: 'DELETE', headers })).ok);
    await app.find('[role=dialog]', 'Your session has ended');
    await keep('revoked');
  });

  void it('signs in through the browser, and says when no keychain keeps the token', async () => {
    await keychain.stop();
    await app.click(id('through-browser'));
    const opened = new URL(
      await until('the browser', () => readFile(join(scratch, 'xdg-open.log'), 'utf8')),
    );
    const challenge = opened.hash.slice(1);
    assert.equal(opened.origin + opened.pathname, `${server.url}/approve`);
    await app.find(id('approval-code'), challenge.slice(0, 6).toUpperCase());
    await keep('approval');

    const { token } = await elsewhere();
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const body = JSON.stringify({ challenge, name: 'Desk' });
    assert.ok((await fetch(`${server.url}/api/v1/devices`, { method: 'POST', headers, body })).ok);
    await app.see('[role=dialog]', 0);
    await app.find('.sidebar', 'No keychain');
    await keep('no-keychain');
  });
});
