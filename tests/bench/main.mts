/** Runs the benchmarks named on the command line, or all of them. */
import { actions } from './actions.mts';
import { commands } from './commands.mts';
import { events } from './events.mts';
import { milliseconds, table } from './figures.mts';
import { idle } from './idle.mts';
import { exportTrail, lists } from './lists.mts';
import { emptyLedger, ENGINES, semel, type Engine } from './semel.mts';
import { realWindow } from './window.mts';

const SHORT = 10_000;
const LONG = Number(process.env.SEMEL_BENCH_HISTORY ?? 1_000_000);
const wanted = (...names: string[]) =>
  process.argv.length < 3 || names.some((name) => process.argv.includes(name));

async function demo(engine: Engine, history: number) {
  const ledger = emptyLedger(engine);
  const took = await milliseconds(() => semel(ledger, 'demo', '--history', String(history)));
  table(`semel demo on ${engine}`, ['Intents', 'Seconds'], [[history, took / 1000]]);
  return ledger;
}

for (const engine of ENGINES) {
  if (wanted('events')) await events(engine);
  if (wanted('idle')) await idle(engine);
  const withWindow = engine === 'SQLite' && wanted('window');
  if (!withWindow && !wanted('lists', 'export', 'actions')) continue;
  const long = await demo(engine, LONG);
  const short = wanted('lists', 'actions') && (await demo(engine, SHORT));
  if (short && wanted('lists')) await lists(short, long);
  if (wanted('export')) await exportTrail(long);
  if (withWindow) await realWindow(long);
  // Last, since these change the ledgers.
  if (short && wanted('actions')) {
    await actions(short, long);
    await commands([short, SHORT], [long, LONG]);
  }
}
