import { answer } from '../../src/api/client';
import {
  button,
  expect,
  expectAccessible,
  exported,
  follow,
  open,
  pickFile,
  test,
} from './fixtures';
import type { Semel } from './semel';
import type { Site } from './site';

const TITLES = [
  'The harbour reopens after three years of works and a long quarrel over who would pay for them',
  'Teachers walk out across the county',
  'A rare heron nests by the canal',
  'The council sells its old library',
  'Night trains return to the coast',
  'Bakers protest at the price of flour',
];

async function articlesOf(semel: Semel) {
  const { items } = await answer(
    semel.api.GET('/api/v1/articles', { params: { query: { limit: 500 } } }),
  );
  return items.filter(({ source }) => source === 'The Courier');
}

/** The same stories come back under new ids and addresses. */
async function changeCms(semel: Semel, site: Site) {
  const published = new Date().toISOString();
  const under = (prefix: string) =>
    TITLES.map((title, index) => ({ id: `${prefix}-${String(index)}`, title, published }));
  site.stories = under('old');
  const read = await follow(semel, site);
  site.stories = under('new');
  await read();
}

test('a held entry shows beside the article it resembles, and one key makes them one', async ({
  page,
  semel,
  site,
}) => {
  site.stories = [{ id: 'monday', title: 'Sunny spells all week', url: site.at('/weather') }];
  const read = await follow(semel, site);
  const url = site.at('/weather?utm_source=rss');
  site.stories = [{ id: 'tuesday', title: 'Gale warning for the coast', url }];
  await read();
  await open(page, semel, '/attention?tab=held');
  await expect(page.getByRole('region', { name: 'Held entry' })).toContainText(url);
  await expect(page.getByRole('region', { name: 'Known article' })).toContainText('Sunny spells');
  await expectAccessible(page);
  await page.keyboard.press('m');
  await expect(page.getByText('No held article')).toBeVisible();
  expect((await articlesOf(semel)).map(({ intents }) => intents.length)).toEqual([1]);
});

test('a change of CMS is one row, whose table is approved in bulk', async ({
  page,
  semel,
  site,
}) => {
  await changeCms(semel, site);
  await open(page, semel, '/sources');
  await page.getByRole('link', { name: 'Decide on them' }).click();
  await expect(page.getByTestId('inbox-row')).toHaveText([/^6 entries look like known articles/]);
  await expect(page.getByRole('row', { name: 'heron' })).toContainText(/old-2.*new-2/);
  await expectAccessible(page);
  await page.getByLabel('Select “A rare heron').uncheck();
  await button(page, 'Approve 5 matches').click();
  await expect(page.getByRole('row')).toHaveCount(2);
  await page.keyboard.press('Shift+X');
  await button(page, 'Draft 1 as new').click();
  await expect(page.getByText('All decided')).toBeVisible();
  expect((await articlesOf(semel)).map(({ intents }) => intents.length)).toEqual(Array(7).fill(1));
});

test('an exported table is imported after a dry run that names bad and unknown lines', async ({
  page,
  semel,
  site,
}) => {
  await changeCms(semel, site);
  await open(page, semel, '/attention?tab=held');
  const table = await exported(page, 'Export as CSV');
  await button(page, 'Import a table').click();
  const stranger = `${site.at('/before')};${site.at('/after')}`;
  await pickFile(page, 'table.csv', `old;new\n${site.at('/old-0')};\n${stranger}\n`);
  await expect(page.getByText('Line 2 has no new address.')).toBeVisible();
  await expect(page.getByText('1 line is skipped')).toBeVisible();
  await expect(button(page, 'Apply the table')).toBeHidden();
  await expectAccessible(page);

  await pickFile(page, 'table.csv', table);
  await expect(page.getByText('6 lines make two articles one.')).toBeVisible();
  expect(await articlesOf(semel)).toHaveLength(12);
  await button(page, 'Apply the table').click();
  await expect(page.getByText('All decided')).toBeVisible();
  expect(await articlesOf(semel)).toHaveLength(6);
});

test('a flood of more than a thousand is ignored at once, apart from the one that is news', async ({
  page,
  semel,
  site,
}) => {
  const read = await follow(semel, site);
  site.stories = Array.from({ length: 1100 }, (_, index) => ({
    id: String(index),
    title: `Archive ${String(index)}`,
  }));
  await read();
  await open(page, semel, '/attention?tab=held');
  await page.getByRole('table').getByRole('checkbox').nth(1).check();
  await button(page, 'Draft 1 as new').click();
  await page.getByLabel('Select all (0 of 1,099)').check();
  await button(page, 'Ignore 1,099').click();
  await expect(page.getByText('All decided')).toBeVisible();
  const query = { q: 'Archive', state: 'prepared' } as const;
  const { items } = await answer(semel.api.GET('/api/v1/intents', { params: { query } }));
  expect(items).toHaveLength(1);
});

test('an entry that surfaced late can be found and drafted', async ({ page, semel, site }) => {
  const read = await follow(semel, site);
  site.stories = [{ id: 'mill', title: 'The mill closes', published: '2019-03-01T09:00:00Z' }];
  await read();
  await open(page, semel);
  await page.getByRole('button', { name: 'Go to or search' }).click();
  await page.keyboard.type('old entries');
  await page.getByRole('menuitem', { name: 'Show old entries' }).click();
  await page.getByLabel('Select “The mill closes”').check();
  await button(page, 'Draft 1 as new').click();
  await expect(page.getByText('Nothing here waits for a decision.')).toBeVisible();
  expect((await articlesOf(semel))[0]?.intents).toMatchObject([{ state: 'prepared' }]);
});
