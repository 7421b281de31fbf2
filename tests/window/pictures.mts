/** Remakes the documents' pictures from the real window and the rehearsal, in the folder given. */
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CONTROL, ENTER, ESCAPE, until } from './driver.mts';
import {
  ACCOUNTS,
  app,
  draftOn,
  drafts,
  drop,
  end,
  everyDraftIsReady,
  id,
  ledger,
  picture,
  postByHand,
  setFault,
  start,
} from './session.mts';

const folder = process.argv[2] ?? assert.fail('Run this with: make pictures');

async function take(name: string) {
  await until('every image', async () => (await app.read('img', 'naturalWidth')).every(Boolean));
  await app.run('document.activeElement.blur()');
  await writeFile(join(folder, `${name}.png`), await picture());
  console.log(`${name}.png`);
}

/** Clicks from inside the page, so that no pointer is left hovering in the picture. */
const click = (selector: string, text = '') =>
  until(`“${text}” in ${selector}`, () =>
    app.run<boolean>(
      `const found = [...document.querySelectorAll(arguments[0])].find((each) => each.textContent.includes(arguments[1]));
       found?.click();
       return Boolean(found);`,
      selector,
      text,
    ),
  );

const go = (path: string) => click(`.sidebar a[href^="${path}"]`);

async function dismiss() {
  await app.run('document.querySelector("[role=dialog]").focus()');
  await app.type(ESCAPE);
  await app.see('[role=dialog]', 0);
}

async function openArticle(title: string) {
  await go('/');
  await click(id('article-row'), title);
  await app.find('.article-head h2', title);
  await everyDraftIsReady();
}

async function review() {
  await app.see(`${id('article-row')} img`, 8);
  await everyDraftIsReady();
  await app.see('.link-card img');
  await take('review');
}

async function crop() {
  const [art] = await app.read('.draft img', 'src');
  await drop('instagram', 1500, 500, art);
  await app.find(draftOn('instagram'), 'Use the crop shown');
  await click(`${draftOn('instagram')} button`, 'Crop…');
  await app.see('[role=dialog] img');
  await take('crop');
  await dismiss();
}

async function uncertainSend() {
  await setFault('mastodon', 'cut_uncreated');
  await openArticle('Mobile clinics');
  const [text] = await app.read(`${draftOn('mastodon')} .gist .clip`, 'textContent');
  await app.type(ENTER, CONTROL);
  await app.see(drafts('uncertain'), 2);
  await setFault('mastodon', '');
  await postByHand(`Breaking: ${String(text)}`);
  await go('/attention');
  await click('.rows span', 'Similar post found');
  await app.find(`${id('post')} mark`, 'Breaking');
  await take('supervisor');
}

async function duplicate() {
  await click('.rehearsal button', 'Plant a duplicate');
  await click('main a, [role=tab]', 'Duplicates');
  await app.find('.case', 'Counts read');
  await take('editor');
}

async function story() {
  await setFault('mastodon', 'created_then_cut');
  await openArticle('Budget');
  await app.type(ENTER, CONTROL);
  await app.see(drafts('published'), ACCOUNTS);
  await setFault('mastodon', '');
  const post = (await ledger()).find(({ text }) => text.startsWith('Budget'));
  await go('/trail');
  await app.see('.timeline');
  await app.type(`/${String(post?.url)}${ENTER}`);
  await app.find(id('story'), 'Semel found the post on the account');
  await take('support');
}

async function accounts() {
  await go('/accounts');
  await app.find('main', 'Can post');
  await take('accounts');
  await click('.bar .button-primary');
  await click('.network-choice [data-network="instagram"]');
  await click('[role=dialog] label', 'Instagram Login');
  await app.find('[role=dialog]', 'Needs no Facebook Page');
  await take('connecting');
}

await start();
try {
  await click(id('door-rehearsal'));
  for (const scene of [review, crop, story, uncertainSend, duplicate, accounts]) await scene();
} catch (failure) {
  const last = join(tmpdir(), 'semel-stuck.png');
  await writeFile(last, await picture());
  throw new Error(`The window is shown in ${last}`, { cause: failure });
} finally {
  await end();
}
