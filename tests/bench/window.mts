/** The real window on a long history. Times end at the frame after the one that shows the result. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch, type AppWindow } from '../window/driver.mts';
import { percentile, table, upTo } from './figures.mts';
import type { Ledger } from './semel.mts';

const application = process.env.SEMEL_DESKTOP_BIN ?? assert.fail('Run this with: make bench');
const PAINTED =
  'const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));';
const SHOWN = `${PAINTED} const shown = async (selector) => { do await painted(); while (!document.querySelector(selector)); };`;
const SCREENS = [
  '/publications',
  '/calendar',
  '/attention',
  '/trail',
  '/sources',
  '/accounts',
  '/settings',
  '/',
];

/** How long the screen takes to show, and to show with its data. */
const go = (app: AppWindow, path: string) =>
  app.run<[number, number]>(
    `${SHOWN} return (async () => {
       const [link, start] = ['.sidebar a[href="' + arguments[0] + '"]', performance.now()];
       document.querySelector(link).click();
       await shown(link + '[aria-current]');
       const first = performance.now() - start;
       while (document.querySelector('main [role="progressbar"]')) await painted();
       return [first, performance.now() - start];
     })();`,
    path,
  );

async function typing(app: AppWindow) {
  await app.run(
    `${PAINTED} window.delays = [];
     addEventListener('keydown', () => {
       const start = performance.now();
       painted().then(() => delays.push(performance.now() - start));
     }, true);
     document.querySelector('textarea').focus();`,
  );
  for (const key of 'The quick brown fox jumps over the lazy dog') await app.type(key);
  return app.run<number[]>('document.activeElement.blur(); return delays');
}

/** Scrolls a third of the pane a frame, and counts the frames that left part of it without rows. */
const scrolling = (app: AppWindow) =>
  app.run<{ frames: number[]; gaps: number }>(
    `${PAINTED} const rows = () => [...document.querySelectorAll(arguments[0])];
     let pane = rows()[0];
     while (!/auto|scroll/.test(getComputedStyle(pane).overflowY)) pane = pane.parentElement;
     return (async () => {
       const result = { frames: [], gaps: 0 };
       while (result.frames.length < 200) {
         const start = performance.now();
         pane.scrollTop += pane.clientHeight / 3;
         await painted();
         result.frames.push(performance.now() - start);
         if (rows().at(-1).getBoundingClientRect().bottom < pane.getBoundingClientRect().bottom - 60) result.gaps++;
       }
       return result;
     })();`,
    '[data-testid="intent-row"]',
  );

export async function realWindow(ledger: Ledger) {
  const folder = String(ledger.env.SEMEL_DATA_DIR);
  writeFileSync(join(folder, 'desktop.json'), JSON.stringify({ shown: 'own', has_own: true }));
  const env = {
    ...ledger.env,
    XDG_CONFIG_HOME: folder,
    GDK_BACKEND: 'x11',
    LANGUAGE: 'en',
    NO_AT_BRIDGE: '1',
  };
  const times = new Map<string, number[]>();
  const note = (name: string, ...values: number[]) =>
    times.set(name, [...(times.get(name) ?? []), ...values]);
  let gaps = 0;

  for (const round of upTo(5)) {
    let start = Date.now();
    const empty = await launch(application, { ...env, SEMEL_DATA_DIR: join(folder, 'empty') });
    note(
      'Launch with no desk, to a window with no page',
      (await empty.run<number>('return performance.timeOrigin')) - start,
    );
    empty.kill();

    start = Date.now();
    const app = await launch(application, env);
    process.on('exit', app.kill);
    const [origin, usable] = await app.run<[number, number]>(
      `${SHOWN} return shown(arguments[0]).then(() => [performance.timeOrigin, performance.now()])`,
      '[data-testid="draft"]',
    );
    note('Launch to a usable Review', origin + usable - start);
    for (const visit of ['first visit', 'again']) {
      for (const path of SCREENS) {
        // As a person would, so that one screen's late work is not counted as the next one's.
        await sleep(300);
        const [shown, filled] = await go(app, path);
        note(`\`${path}\`, ${visit}`, shown);
        if (visit !== 'again') note(`\`${path}\`, with its data`, filled);
      }
    }
    if (round === 4) {
      note('Keystroke to paint', ...(await typing(app)));
      await go(app, '/publications');
      const scrolled = await scrolling(app);
      note('A frame of scrolling', ...scrolled.frames);
      gaps = scrolled.gaps;
    }
    process.off('exit', app.kill);
    app.kill();
  }
  const rows = [...times].map(([name, values]) => [
    name,
    percentile(values, 0.5),
    percentile(values, 0.95),
  ]);
  table(
    'The window, in ms',
    ['', 'Median', '95th percentile'],
    [...rows, ['Frames of 200 with missing rows', gaps, '']],
  );
}
