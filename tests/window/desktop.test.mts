/** The app among other windows, with its own desk on a rehearsal's Mastodon. Each step starts where the one before ended. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import {
  ended,
  focused,
  gone,
  keys,
  run,
  shown,
  startPanel,
  startServer,
  startWindowManager,
  windows,
} from './desktop.mts';
import { until } from './driver.mts';
import {
  app,
  application,
  controls,
  end,
  env,
  id,
  ledger,
  mastodonOf,
  request,
  scratch,
  shownDesk,
  start,
  type Desk,
} from './session.mts';

interface Intent {
  id: number;
  state: string;
  revision: number;
}

// The networks run in a server of their own, so that they outlive the app.
const elsewhere = join(scratch, 'networks');
const networks = await startServer({ ...env, SEMEL_DATA_DIR: elsewhere });

const manager = await startWindowManager();
const panel = await startPanel();
let own: Desk;
let account: number;

async function relaunch(overrides = {}) {
  app.kill();
  await start(overrides);
  await app.see('.sidebar');
  own = await shownDesk();
}

/** Writes a post and validates it. Answers its path in the API. */
async function post(text: string, at?: Date) {
  const { intents } = await request<{ intents: Intent[] }>(own, '/articles', {
    text,
    account_ids: [account],
  });
  const { id, revision } = intents[0] ?? assert.fail('no draft');
  await request(own, `/intents/${String(id)}/validate`, { revision, at });
  return `/intents/${String(id)}`;
}

const stateOf = async (path: string) => (await request<Intent>(own, path)).state;
const reaches = (path: string, state: string) =>
  until(state, async () => (await stateOf(path)) === state);
const copiesOf = async (text: string) =>
  (await ledger(networks)).filter((each) => each.text === text).length;

async function switchFault(fault: string | null) {
  const headers = { 'content-type': 'application/json' };
  const init = { method: 'PUT', headers, body: JSON.stringify({ fault }) };
  assert.ok((await fetch(`${await controls(networks)}/networks/mastodon/fault`, init)).ok);
}

async function closeWindow() {
  await run('wmctrl', '-ic', (await shown()).id);
}

/** Ctrl-Q, then the dialog's Quit if posts are waiting. */
async function quit(warning?: string) {
  const { pid } = await shown();
  await keys('ctrl+q');
  if (warning) await keys('Return', warning);
  await ended(pid);
}

const placed = (place: string) =>
  until(`the window at ${place}`, async () => (await shown()).place === place);

const sized = () => until('1000 by 700', async () => (await shown()).place.endsWith(',1000,700'));

void describe('the desktop app', () => {
  before(async () => {
    await start();
    await app.click(id('door-own'));
    await app.see('.sidebar');
    own = await shownDesk();
    const mastodon = await until('the rehearsal', async () => {
      const found = await mastodonOf(networks, elsewhere);
      return found.server ? found : null;
    });
    const credentials = { access_token: mastodon.token };
    ({ id: account } = await request<{ id: number }>(own, '/accounts', {
      network: 'mastodon',
      server: mastodon.server,
      credentials,
    }));
  });
  after(async () => {
    await networks.stop();
    manager.kill();
    await panel.stop();
    await end();
  });

  void it('opens a screen, the palette and the shortcuts from its menu', async () => {
    await until('the second screen', async () => {
      await keys('ctrl+2');
      return (await app.run('return location.pathname')) === '/publications';
    });
    for (const [key, dialog] of [
      ['ctrl+k', '.palette'],
      ['F1', '.shortcuts'],
    ] as const) {
      await keys(key);
      await app.see(dialog);
      await keys('Escape');
      await app.see(dialog, 0);
    }
  });

  void it('keeps sending with its window closed', async () => {
    await panel.lists('tray', 'Nothing is waiting');
    await closeWindow();
    await gone();
    await reaches(await post('Scheduled', new Date(Date.now() + 3000)), 'published');
    assert.equal(await copiesOf('Scheduled'), 1);
  });

  void it('notifies failed sends once, and not a send that a look confirmed', async () => {
    await switchFault('created_then_cut');
    await reaches(await post('Cut'), 'published');
    await switchFault('refused');
    for (const text of ['First', 'Second']) await reaches(await post(text), 'needs_action');
    await switchFault(null);
    await panel.lists('tray', '2 sends that need action');
    await until('a notification', () => Promise.resolve(panel.state.notifications[0]));
    assert.match(
      panel.state.notifications.join(),
      /^Semel needs you: \d sends? that needs? action$/,
    );
  });

  void it('comes back from the notification, and from the tray', async () => {
    panel.click('notification');
    await closeWindow();
    await gone();
    panel.click('Open Semel');
    await shown();
  });

  void it('raises the first window when launched again, where it was', async () => {
    await run('wmctrl', '-ir', (await shown()).id, '-e', '0,60,40,1000,700');
    await sized();
    const first = await shown();
    await closeWindow();
    await gone();
    assert.deepEqual(await once(spawn(application, { env }), 'exit'), [0, null]);
    await focused((await shown()).id);
    await placed(first.place);
    assert.deepEqual(await windows(), [first]);
  });

  void it('runs beside an app on another data folder', async () => {
    const other = spawn(application, { env: { ...env, SEMEL_DATA_DIR: join(scratch, 'other') } });
    try {
      await until('two windows', async () => (await windows()).length === 2);
    } finally {
      other.kill('SIGKILL');
    }
    await until('one window', async () => (await windows()).length === 1);
  });

  void it('quits without a word when nothing waits, and remembers its place', async () => {
    const { place } = await shown();
    await quit();
    await relaunch();
    await placed(place);
  });

  void it('remembers being maximised, and its size before that', async () => {
    const { id } = await shown();
    await run('wmctrl', '-ir', id, '-b', 'add,maximized_vert,maximized_horz');
    await until('the whole width', async () => (await app.run('return innerWidth')) === 1600);
    const whole = (await shown()).place;
    await quit();
    await relaunch();
    await placed(whole);
    await run('wmctrl', '-ir', (await shown()).id, '-b', 'remove,maximized_vert,maximized_horz');
    await sized();
  });

  void it('warns before quitting with a post scheduled, and can be told to stay', async () => {
    await post('Tomorrow', new Date(Date.now() + 86_400_000));
    await panel.lists('tray', '1 post queued or scheduled');
    panel.click('Quit Semel');
    await keys('Escape', 'Quit Semel?');
    await gone('Quit Semel?');
    await reaches(await post('Still here'), 'published');
    await quit('Quit Semel?');
  });

  void it('stops on a signal without asking, once the send in flight is over', async () => {
    await relaunch();
    const { pid } = await shown();
    const path = await post('In flight');
    await until('the send', async () => (await stateOf(path)) !== 'queued');
    process.kill(pid, 'SIGTERM');
    await ended(pid);
    await relaunch({ LANGUAGE: 'fr' });
    const { items } = await request<{ items: { outcome: string }[] }>(own, `${path}/attempts`);
    assert.deepEqual(
      items.map(({ outcome }) => outcome),
      ['created'],
    );
    assert.equal(await copiesOf('In flight'), 1);
  });

  void it('speaks the system’s language', async () => {
    await panel.lists('tray', '1 publication en attente ou programmée');
  });

  void it('shows its window again if the tray goes away', async () => {
    await closeWindow();
    await gone();
    await panel.stop();
    await shown();
  });

  void it('takes closing for quitting where there is no tray', async () => {
    const { pid } = await shown();
    await closeWindow();
    await keys('Return', 'Quitter Semel');
    await ended(pid);
  });
});
