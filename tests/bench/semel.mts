/** A release build of Semel on a ledger of either engine, and a client for it. */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { Agent, request, type IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

export const program = process.env.SEMEL_BIN ?? assert.fail('Run this with: make bench');
const postgres = process.env.SEMEL_TEST_POSTGRES ?? assert.fail('Run this with: make bench');

const OUTSIDE_THE_API = /^\/(auth|healthz|mcp|metrics)\b/;

export const ENGINES = ['SQLite', 'PostgreSQL'] as const;
export type Engine = (typeof ENGINES)[number];

export interface Ledger {
  engine: Engine;
  env: NodeJS.ProcessEnv;
}

export interface Item {
  id: string;
}

/** Removed when this process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'semel-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  return folder;
}

export function emptyLedger(engine: Engine): Ledger {
  const folder = scratchFolder();
  const name = `bench_${Math.random().toString(36).slice(2)}`;
  if (engine === 'PostgreSQL') execFileSync('psql', [postgres, '-qc', `CREATE DATABASE ${name}`]);
  const url = engine === 'PostgreSQL' ? new URL(name, postgres).href : '';
  return { engine, env: { ...process.env, SEMEL_DATA_DIR: folder, SEMEL_DATABASE_URL: url } };
}

export function semel({ env }: Ledger, ...args: string[]) {
  return execFileSync(program, args, { env, encoding: 'utf8' }).trim();
}

export type Server = Awaited<ReturnType<typeof serve>>;

export async function serve(ledger: Ledger) {
  const token = semel(ledger, 'token', 'create', '--name', 'bench', '--role', 'admin');
  const launchedAt = performance.now();
  const child = spawn(program, ['serve', '--listen', '127.0.0.1:0'], {
    env: ledger.env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.on('exit', () => child.kill());
  const [line] = (await once(createInterface(child.stdout), 'line')) as [string];
  const startMilliseconds = performance.now() - launchedAt;
  const origin = line.replace('listening on ', '');
  const agent = new Agent({ keepAlive: true });
  const proc = (file: string) => readFileSync(`/proc/${String(child.pid)}/${file}`, 'utf8');

  /** A string is sent as a CSV file. */
  async function open(method: string, path: string, body?: object | string) {
    const [type, content] =
      typeof body === 'string' ? ['text/csv', body] : ['application/json', JSON.stringify(body)];
    const headers = {
      authorization: `Bearer ${token}`,
      accept: 'application/json, text/event-stream',
      'content-type': type,
      'semel-request': '1',
    };
    const base = OUTSIDE_THE_API.test(path) ? origin : `${origin}/api/v1`;
    const sent = request(base + path, { method, headers, agent });
    const [response] = (await once(sent.end(content), 'response')) as [IncomingMessage];
    if (Number(response.statusCode) >= 300) assert.fail(`${path}: ${await text(response)}`);
    return response;
  }
  const call = async <T = Item,>(method: string, path: string, body?: object) =>
    JSON.parse((await text(await open(method, path, body))) || 'null') as T;

  return {
    startMilliseconds,
    open,
    call,
    /** Every item of a list. */
    async all<T = Item>(path: string) {
      const items: T[] = [];
      for (let cursor: string | null = ''; cursor !== null;) {
        const page: { items: T[]; next_cursor: string | null } = await call(
          'GET',
          `${path}&limit=500&cursor=${cursor}`,
        );
        items.push(...page.items);
        cursor = page.next_cursor;
      }
      return items;
    },
    megabytes: (field: 'VmRSS' | 'VmHWM') =>
      Math.round(Number(new RegExp(`${field}:\\s*(\\d+)`).exec(proc('status'))?.[1]) / 1024),
    /** Linux counts a hundred ticks a second. */
    cpuSeconds() {
      const [user, system] = proc('stat').split(' ').slice(13, 15);
      return (Number(user) + Number(system)) / 100;
    },
    async stop() {
      agent.destroy();
      child.kill();
      await once(child, 'exit');
    },
  };
}
