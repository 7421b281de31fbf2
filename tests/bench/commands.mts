/** The commands of the command line that open the ledger, on a short history and a long one. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { milliseconds, Timings, upTo } from './figures.mts';
import { program, scratchFolder, semel, type Ledger } from './semel.mts';

const RUNS = 5;

type History = [ledger: Ledger, intents: number];

async function measure([ledger, intents]: History) {
  const [quick, whole] = [new Timings(), new Timings()];
  const run = (command: string, ...args: string[]) =>
    quick.time(`\`${command}\``, () => semel(ledger, ...command.split(' '), ...args));
  for (const number of upTo(RUNS)) {
    await run('token create', '--name', `command ${String(number)}`, '--role', 'agent');
    const newest = (await run('token list')).split('\n').at(-1) ?? '';
    await run('token revoke', String(parseInt(newest)));
    await run('invite', '--role', 'editor');
    await run('organisation list');
  }
  const file = join(scratchFolder(), 'semel.tar');
  // The doctor ends with a failure, since the demo's feed no longer answers.
  const doctor = () => spawnSync(program, ['doctor'], { env: ledger.env, encoding: 'utf8' }).stdout;
  for (const [command, work] of Object.entries({
    doctor: () => assert.match(doctor(), /^ok +integrity/m),
    backup: () => semel(ledger, 'backup', file),
    restore: () => semel(ledger, 'restore', file),
  }))
    whole.add(`\`${command}\``, (1000 * (await milliseconds(work))) / intents);
  return { quick, whole };
}

export async function commands(short: History, long: History) {
  const [before, after] = [await measure(short), await measure(long)];
  const { engine } = long[0];
  before.quick.compare(`Commands on ${engine}, in ms`, after.quick);
  before.whole.compare(`Commands on the whole ledger on ${engine}, in µs an intent`, after.whole);
}
