import type { Page } from '@playwright/test';
import { answer } from '../../src/api/client';
import { badge, button, draftOn, expect, expectAccessible, open, test } from './fixtures';
import { colleague, configure, draft, setPolicy } from './newsroom';
import type { Semel } from './semel';

test.use({ timezoneId: 'America/New_York' });

const TITLES = ['The harbour reopens', 'Teachers walk out', 'A heron nests'];

/** The next day that a yearly rule gives: the engine schedules nothing past or over a year away. */
function next(dayIn: (year: number) => number) {
  const year = new Date().getUTCFullYear();
  return new Date(dayIn(dayIn(year) > Date.now() ? year : year + 1)).toISOString().slice(0, 10);
}
const lastSunday = (month: number) => (year: number) =>
  Date.UTC(year, month, -new Date(Date.UTC(year, month, 0)).getUTCDay());

// In January 2027: 2027-07-01, 2027-03-28 and 2027-10-31.
const [JULY, SPRING, AUTUMN] = [
  next((year) => Date.UTC(year, 6, 1)),
  next(lastSunday(3)),
  next(lastSunday(10)),
];

async function choose(page: Page, timing: string) {
  await expect(page.getByTestId('validate')).toBeEnabled();
  await page.keyboard.press('t');
  await page.getByRole('menuitem', { name: timing }).click();
}

async function pick(page: Page, date: string, time: string) {
  const dialog = page.getByRole('dialog', { name: 'When should it go out?' });
  await dialog.getByLabel('Date').fill(date);
  await dialog.getByLabel('Time').fill(time);
  return dialog;
}

const dueAt = async (semel: Semel) =>
  new Date((await semel.intentOn('mastodon')).due_at ?? 0).toISOString();

test('09:00 on 1 July in Paris, picked from New York, shows as 09:00 and is due at 07:00 UTC', async ({
  page,
  semel,
  site,
}) => {
  await configure(semel, { time_zone: 'Europe/Paris' });
  await draft(semel, site, TITLES, ['mastodon']);
  await open(page, semel);
  await choose(page, 'At a time…');
  const dialog = await pick(page, '2020-07-01', '09:00');
  await expect(dialog).toContainText('This time has passed.');
  await expect(button(dialog, 'Validate 1')).toBeDisabled();
  await pick(page, JULY, '09:00');
  await expect(dialog).toContainText('Europe/Paris');
  await expectAccessible(page);
  await button(dialog, 'Validate 1').click();
  const post = draftOn(page, 'mastodon');
  await expect(post).toContainText('Goes out on 1 Jul at 09:00');
  await expect(badge(post, 'scheduled')).toBeVisible();
  expect(await dueAt(semel)).toBe(`${JULY}T07:00:00.000Z`);

  await button(post, 'Withdraw').click();
  await expect(badge(post, 'prepared')).toBeVisible();
  expect(await semel.ledger()).toEqual({});
});

test('the editor is told which instant a missing or a repeated 02:30 is', async ({
  page,
  semel,
  site,
}) => {
  await configure(semel, { time_zone: 'Europe/Paris' });
  await draft(semel, site, TITLES, ['mastodon']);
  await open(page, semel);
  await choose(page, 'At a time…');
  const dialog = await pick(page, SPRING, '02:30');
  await expect(dialog).toContainText('There is no 02:30 that night');
  await expect(dialog).toContainText('goes out at 03:30 GMT+2 instead');
  await button(dialog, 'Validate 1').click();
  await expect.poll(() => dueAt(semel)).toBe(`${SPRING}T01:30:00.000Z`);

  for (const [choice, utc] of [
    ['First, 02:30 GMT+2', '00:30'],
    ['Second, 02:30 GMT+1', '01:30'],
  ] as const) {
    await button(page, 'Reschedule…').click();
    await pick(page, AUTUMN, '02:30');
    await expect(dialog).toContainText('02:30 comes twice that night');
    if (choice.startsWith('First')) {
      await expect(button(dialog, 'Reschedule')).toBeDisabled();
      await expectAccessible(page);
    }
    await dialog.getByText(choice).click();
    await button(dialog, 'Reschedule').click();
    await expect(dialog).toBeHidden();
    expect(await dueAt(semel)).toBe(`${AUTUMN}T${utc}:00.000Z`);
  }
  expect(await semel.ledger()).toEqual({});
});

test('a spaced account says beforehand that a post will wait, and now goes at once', async ({
  page,
  semel,
  site,
}) => {
  await setPolicy(semel, 'mastodon', { spacing_minutes: 30 });
  await draft(semel, site, TITLES, ['mastodon']);
  await open(page, semel);
  const [post, bar] = [draftOn(page, 'mastodon'), page.locator('.review-bar')];
  await expect(bar).toContainText('The next slot is now.');
  await page.keyboard.press('Control+Enter');
  await expect(badge(post, 'published')).toBeVisible();

  await page.keyboard.press('j');
  await expect(bar).toContainText(/waits for its slot/);
  const [time = 'none'] = /\d\d:\d\d/.exec(await bar.innerText()) ?? [];
  await page.keyboard.press('Control+Enter');
  await expect(post).toContainText(new RegExp(`Goes out .*at ${time}`));

  await page.keyboard.press('j');
  await expect(page.getByTestId('validate')).toBeEnabled();
  await page.keyboard.press('t');
  await expectAccessible(page);
  await page.getByRole('menuitem', { name: /^Now / }).click();
  await expect(badge(post, 'published')).toBeVisible();
  expect((await semel.ledger()).mastodon?.map((text) => text.split('\n')[0]).sort()).toEqual([
    'A heron nests',
    'The harbour reopens',
  ]);
});

test('a post ten minutes past its time shows as overdue', async ({ page, semel }) => {
  const { id } = await semel.validate('mastodon', new Date(Date.now() + 300_000).toISOString());
  await page.clock.setFixedTime(Date.now() + 1_000_000);
  await open(page, semel, `/publications?state=queued&intent=${id}`);
  await expect(badge(page.getByTestId('intent-row'), 'overdue')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('Was due');
  // The filter goes by the engine's clock, on which its time has not come.
  await page.getByRole('combobox', { name: 'State' }).selectOption({ label: 'Overdue' });
  await expect(page.getByText('Nothing matches')).toBeVisible();
});

test('a validation can be undone from the next article, and goes out if it is not', async ({
  page,
  semel,
  site,
}) => {
  await configure(semel, { undo: true });
  await draft(semel, site, TITLES, ['bluesky', 'mastodon']);
  await open(page, semel);
  const heading = page.getByRole('heading', { level: 2 });
  await expect(heading).toHaveText('The harbour reopens');
  await page.keyboard.press('Control+Enter');
  await page.keyboard.press('j');
  await expect(heading).toHaveText('Teachers walk out');
  await expect(page.getByRole('timer')).toHaveText(/^\d+ s$/);
  await page.keyboard.press('z');
  await expect(heading).toHaveText('The harbour reopens');
  await expect(page.getByTestId('validate')).toContainText('Validate 2');

  await page.keyboard.press('j');
  await expect(heading).toHaveText('Teachers walk out');
  await page.keyboard.press('Control+Enter');
  await expectAccessible(page);
  await expect(badge(page.getByTestId('draft'), 'published')).toHaveCount(2, { timeout: 30_000 });
  await expect(page.getByRole('timer')).toBeHidden();
  const teachers = [expect.stringContaining('Teachers')];
  expect(await semel.ledger()).toEqual({ bluesky: teachers, mastodon: teachers });
});

test('an undo that fails says that the post may go out', async ({ page, semel, site }) => {
  await configure(semel, { undo: true });
  await draft(semel, site, TITLES, ['mastodon']);
  await open(page, semel);
  await page.route('**/withdraw', (route) => route.abort());
  await page.getByTestId('validate').click();
  await button(page, 'Undo').click();
  await expect(page.getByRole('alert')).toContainText('1 post could not be taken back');
});

test('an author can only ask for a reading, and a colleague finds it and sends it', async ({
  page,
  browser,
  semel,
  site,
}) => {
  await setPolicy(semel, 'mastodon', { second_reader: true });
  await draft(semel, site, TITLES, ['mastodon']);
  await open(page, semel);
  await button(page, 'Ask for a reading').click();
  await expect(draftOn(page, 'mastodon')).toContainText('You asked for a second reading.');
  await expect(page.getByTestId('validate')).toBeDisabled();
  await expect(page.getByText('Waiting for my reading')).toBeHidden();
  expect((await answer(semel.api.GET('/api/v1/summary'))).queued).toBe(0);

  const reader = await colleague(browser, semel, await semel.createToken('Léa', 'editor'));
  await reader.getByLabel('Waiting for my reading (1)').click();
  await expect(reader.getByTestId('article-row')).toHaveCount(1);
  await expect(draftOn(reader, 'mastodon')).toContainText('Camille asks for a second reading.');
  await expectAccessible(reader);
  await button(reader, 'Validate 1').click();
  await expect(badge(draftOn(page, 'mastodon'), 'published')).toBeVisible();
  expect(await semel.ledger()).toEqual({ mastodon: [expect.stringContaining('The harbour')] });
  await reader.close();
});
