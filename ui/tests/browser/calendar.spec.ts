import type { Locator, Page } from '@playwright/test';
import { answer, byId } from '../../src/api/client';
import type { Intent } from '../../src/api/types';
import { button, expect, expectAccessible, open, test } from './fixtures';
import type { Semel } from './semel';

/** Tokyo keeps one offset all year, and the browser is elsewhere. */
test.use({ timezoneId: 'America/New_York' });

/** A Tuesday one or two weeks away. */
const TUESDAY = Date.now() + (9 + 7 - new Date().getUTCDay()) * 86_400_000;
const day = (later = 0) => new Date(TUESDAY + later * 86_400_000).toISOString().slice(0, 10);
const inTokyo = (time: string, later = 0) => new Date(`${day(later)}T${time}+09:00`).toISOString();

async function planInTokyo(semel: Semel) {
  const body = { name: 'Le Fil', time_zone: 'Asia/Tokyo', undo: false, draft_hours: null };
  await answer(semel.api.PUT('/api/v1/settings', { body }));
  await semel.validate('mastodon', inTokyo('10:05'));
  return async () => new Date(String((await semel.intentOn('mastodon')).due_at)).toISOString();
}

async function drag(page: Page, chip: Locator, cell: Locator) {
  await chip.hover();
  await page.mouse.down();
  await cell.hover({ position: { x: 20, y: 3 } });
  await page.mouse.up();
}

test('a post is dragged to another hour, then to another day at the same time', async ({
  page,
  semel,
}) => {
  const due = await planInTokyo(semel);
  await open(page, semel, `/calendar?date=${day()}`);
  const chip = page.locator('[data-kind=queued]');
  await expect(page.getByRole('row', { name: /^10:00/ }).locator(chip)).toContainText('10:05');
  await drag(
    page,
    chip,
    page
      .getByRole('row', { name: /^13:00/ })
      .getByRole('cell')
      .first(),
  );
  await expect(chip).toContainText('13:00');
  expect(await due()).toBe(inTokyo('13:00'));
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.keyboard.press('w');
  await page.getByRole('columnheader', { name: /^Thu/ }).waitFor();
  await drag(page, chip, page.getByRole('row').filter({ has: chip }).getByRole('cell').nth(3));
  await expect.poll(due).toBe(inTokyo('13:00', 2));
  await expectAccessible(page);
  expect(await semel.ledger()).toEqual({});
});

test('the keyboard alone finds a post and moves it', async ({ page, semel }) => {
  const due = await planInTokyo(semel);
  await open(page, semel, `/calendar?date=${day(-1)}`);
  await page.getByText('Nothing posted or planned').waitFor();
  await page.keyboard.press('n');
  const chip = page.locator('[data-kind=queued]');
  await chip.waitFor();
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await page.locator('[type=time]:focus').fill('16:30');
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('16:30');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(chip).toContainText('16:30');
  await expect(chip).toBeFocused();
  expect(await due()).toBe(inTokyo('16:30'));
});

test('quiet hours are shaded, an overdue post is marked, and none is dropped in the past', async ({
  page,
  semel,
}) => {
  const due = await planInTokyo(semel);
  const { account } = await semel.intentOn('mastodon');
  const body = { ...account.policy, quiet_hours: { from: '22:30:00', to: '07:00:00' } };
  await answer(semel.api.PUT('/api/v1/accounts/{id}/policy', { ...byId(account.id), body }));
  await page.clock.setFixedTime(inTokyo('10:20'));
  await open(page, semel, `/calendar?account=${account.id}`);
  const chip = page.getByRole('button', { name: /^10:05 .* Overdue$/ });
  await expect(page.getByRole('table').locator('[data-quiet=true]')).toHaveCount(8.5 * 4);
  await drag(page, chip, page.getByRole('row', { name: /^0?9:00/ }).getByRole('cell'));
  await expectAccessible(page);
  expect(await due()).toBe(inTokyo('10:05'));
});

test('a post made outside Semel is on the calendar, and cannot be moved', async ({
  page,
  semel,
}) => {
  await semel.postByHand('Posted from a phone');
  const { account } = await semel.intentOn('mastodon');
  await answer(semel.api.POST('/api/v1/accounts/{id}/scan', byId(account.id)));
  await open(page, semel, '/calendar');
  await page.getByRole('button', { name: 'Posted from a phone · Posted outside Semel' }).click();
  await expect(page.getByRole('dialog').getByRole('link', { name: 'View post' })).toBeVisible();
  await expect(button(page, 'Move the post')).toBeHidden();
});

test('a busy day opens on its morning, and stays there while its other hours are drawn', async ({
  page,
  semel,
}) => {
  await planInTokyo(semel);
  await page.route('**/api/v1/calendar?*', async (route) => {
    const response = await route.fetch();
    const calendar = (await response.json()) as { intents: Intent[] };
    // Short titles take one line, so each hour ends up lower than the room that was kept for it.
    const intents = Array.from({ length: 240 }, (_, index) => ({
      ...calendar.intents[0],
      id: String(index),
      article_title: 'A',
      due_at: new Date(Date.parse(inTokyo('00:00')) + index * 360_000).toISOString(),
    }));
    await route.fulfill({ response, json: { ...calendar, intents } });
  });
  await open(page, semel, `/calendar?date=${day()}`);
  await expect(page.locator('[data-entry]')).toHaveCount(240);
  await expect(page.getByRole('row', { name: /^11:00/ })).toBeInViewport({ ratio: 0.9 });
  await page.keyboard.press('j');
  await expect(page.locator('[data-entry]').first()).toBeFocused();
});
