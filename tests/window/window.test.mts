/** One editor's first session in the real window. Each step starts where the one before ended. */
import assert from 'node:assert/strict';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, afterEach, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { CONTROL, ENTER, ESCAPE, until } from './driver.mts';
import {
  ACCOUNTS,
  api,
  app,
  draftOn,
  drafts,
  drop,
  end,
  everyDraftIsReady,
  id,
  invoke,
  ledger,
  NETWORKS,
  picture,
  postByHand,
  press,
  scratch,
  setFault,
  shownDesk,
  start,
} from './session.mts';

const screenshots = join(import.meta.dirname, 'screenshots');

/** The open article shows a permalink per account; the networks hold those posts and no other like them. */
async function assertOnePostPerAccount() {
  await app.see(drafts('published'), ACCOUNTS);
  await app.see(id('permalink'), ACCOUNTS);
  const links = await app.read(id('permalink'), 'href');
  const [title] = await app.read('.article-head h2', 'textContent');
  assert.ok(title);
  const posts = (await ledger()).filter(({ text }) => text.startsWith(title));
  assert.deepEqual(posts.map((post) => post.url).sort(), links.sort());
  assert.equal(new Set(links).size, ACCOUNTS);
  for (const link of links) assert.ok((await (await fetch(link)).text()).includes(title), link);
}

/** By its digit, which is its place in the sidebar. */
async function goTo(screen: string) {
  const screens = await app.read('.destination .clip', 'textContent');
  await app.type(String(screens.indexOf(screen) + 1));
}

async function validate() {
  await everyDraftIsReady();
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
    await start();
  });
  afterEach(async (test) => writeFile(join(screenshots, `${test.name}.png`), await picture()));
  after(end);

  void it('offers two doors on first launch', async () => {
    await app.see(`${id('door-rehearsal')}, ${id('door-own')}`, 2);
  });

  void it('opens the rehearsal on eight articles', async () => {
    await app.click(id('door-rehearsal'));
    await app.see(id('article-row'), 8);
    await everyDraftIsReady();
    assert.deepEqual(await ledger(), []);
    await until('their pictures', async () => {
      const widths = await app.read(`${id('article-row')} img`, 'naturalWidth');
      return widths.filter(Boolean).length === 8;
    });
  });

  void it('fits eight drafts without scrolling', async () => {
    const [shown, whole] = await Promise.all(
      ['clientHeight', 'scrollHeight'].map((height) => app.read('.drafts', height)),
    );
    assert.deepEqual(whole, shown);
  });

  void it('shows a validated article as sending, then published', async () => {
    assert.deepEqual((await validate()).sort(), ['published', 'sending']);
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

  void it('gives the page no plugin, no path and no server but its desk', async () => {
    const refusal = (command: string, input = {}) =>
      app.run<string>(
        'return window.__TAURI_INTERNALS__.invoke(...arguments).catch(String)',
        command,
        input,
      );
    const commands = [
      'dialog|message',
      'notification|notify',
      'window-state|filename',
      'window|close',
      'opener|open_path',
    ];
    for (const command of commands) assert.match(await refusal(`plugin:${command}`), /not allowed/);
    assert.match(
      await refusal('save_file', { name: '../a.csv', text: '' }),
      /not a plain file name/,
    );

    // The desk itself, under a name that the policy does not list.
    const blockedBy = await app.run(
      `return new Promise((blocked) => {
         addEventListener('securitypolicyviolation', (event) => blocked(event.effectiveDirective));
         fetch(arguments[0]).catch(String);
       })`,
      (await shownDesk()).url.replace('127.0.0.1', 'localhost'),
    );
    assert.equal(blockedBy, 'connect-src');
  });

  void it('shows a cut send as uncertain, then published, with one post', async () => {
    await setFault('mastodon', 'created_then_cut');
    await app.click(`${id('article-row')}[data-finished="false"]`);
    assert.deepEqual((await validate()).sort(), ['published', 'sending', 'uncertain']);
  });

  void it('finds everything after being killed and restarted', async () => {
    const posts = await ledger();
    app.kill();
    await until('the links to stop answering', async () => {
      const answers = await Promise.allSettled(posts.map(({ url }) => fetch(url)));
      return answers.every(({ status }) => status === 'rejected');
    });
    await start();

    await app.see(id('article-row'), 6);
    await app.click('a[href^="/publications"]');
    await app.click('.filter-bar [value="published"]');
    await app.see(`${id('intent-row')} [data-state="published"]`, 2 * ACCOUNTS);
    assert.deepEqual(await ledger(), posts);
    for (const { url } of posts) assert.equal((await fetch(url)).status, 200);
  });

  void it('publishes only the ticked draft', async () => {
    await goTo('Review');
    await everyDraftIsReady();
    for (let place = 2; place <= ACCOUNTS; place++)
      await app.click(`:nth-child(${String(place)} of ${id('draft')}) .checkbox input`);
    await app.type(ENTER, CONTROL);
    await app.see(drafts('published'));
    await app.click(`${draftOn('mastodon')} .checkbox input`);
    await app.see('.rehearsal [aria-label="Bluesky"] [aria-label="3 posts"]');
    assert.equal((await ledger()).length, 17);
  });

  void it('compares an uncertain send with the account', async () => {
    const [text] = await app.read(`${draftOn('mastodon')} .gist .clip`, 'textContent');
    await setFault('mastodon', 'cut_uncreated');
    await app.type(ENTER, CONTROL);
    await app.see(drafts('uncertain'));
    await goTo('Attention');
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
    assert.equal((await ledger()).length, 18);
  });

  void it('shows a duplicate side by side', async () => {
    await app.type('l');
    await press('Plant a duplicate');
    await app.see('.case [data-state="open"]');
    await app.find('.case', 'Counts read');
    await app.see('.rehearsal [aria-label="9 posts"]');
    assert.equal((await ledger()).length, 22);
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
    await goTo('Trail');
    await app.find('.timeline', 'chose to delete');
    for (const name of ['semel-trail.csv', 'semel-trail-2.csv']) {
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

  void it('gives each of seven networks its own text and image', async () => {
    await app.type(ESCAPE);
    await app.see('[role=dialog]', 0);
    await goTo('Review');
    await app.click(`${id('article-row')}:not(:has([data-state="published"]))`);
    await everyDraftIsReady();
    for (const [index, network] of NETWORKS.entries()) {
      await drop(network, 600 + index, 400);
      await everyDraftIsReady();
      await app.run('document.querySelector(arguments[0]).focus()', `${draftOn(network)} textarea`);
      await app.type('a', CONTROL);
      await app.type(`only for ${network}`);
    }
    await everyDraftIsReady();
  });

  void it('sends them in one click, and LinkedIn is confirmed while X is down', async () => {
    await setFault('x', 'outage');
    await app.click(`${id('validate')}:enabled`);
    await app.see(drafts('published'), ACCOUNTS - 1);
    await app.see(`${draftOn('x')} [data-state="queued"]`);
    await app.see(`${draftOn('linkedin')} ${id('permalink')}`);
    assert.ok((await ledger()).every(({ text }) => text !== 'only for x'));
  });

  void it('ends with one post on each network once X is back', async () => {
    const confirmed = await app.read(`${draftOn('linkedin')} ${id('permalink')}`, 'href');
    await setFault('x', '');
    await app.see(drafts('published'), ACCOUNTS);
    const posts = (await ledger()).filter(({ text }) => text.startsWith('only for'));
    assert.deepEqual(
      posts.map(({ network, text }) => [network, text]).sort(),
      NETWORKS.map((network) => [network, `only for ${network}`]),
    );
    const onLinkedin = posts.filter(({ network }) => network === 'linkedin');
    assert.deepEqual(
      onLinkedin.map(({ url }) => url),
      confirmed,
    );
    for (const { network, url } of posts) {
      const size = `${String(600 + NETWORKS.indexOf(network))} × 400`;
      assert.ok((await (await fetch(url)).text()).includes(size), network);
    }
  });

  void it('opens the simulator’s consent page in the system’s browser, and hears back', async () => {
    await goTo('Accounts');
    await app.click('.bar .button-primary');
    await app.click('.network-choice [data-network="x"]');
    await app.find('[role=dialog]', 'X bills each post');
    await app.type(ENTER);
    await app.click('[role=dialog] [type=submit]');
    const consent = await until('the consent page', async () =>
      (await readFile(join(scratch, 'xdg-open.log'), 'utf8')).match(
        /^http:\/\/127\.0\.0\.1:.*authorize.*/,
      ),
    );
    const body = new URLSearchParams({ accounts: 'lefil_sport', allow: 'yes' });
    assert.ok((await fetch(consent[0], { method: 'POST', body })).ok);
    await app.click('.candidates ~ .actions [type=submit]');
    await app.find('[role=dialog]', 'Can delete');
  });

  void it('keeps the own desk apart from the rehearsal', async () => {
    await invoke('open_desk', { kind: 'own' });
    assert.equal((await api<{ rehearsal_url: unknown }>('/session')).rehearsal_url, null);
    assert.deepEqual((await api<{ items: unknown[] }>('/accounts')).items, []);
  });
});
