/** What surrounds the app: its windows, its keyboard, its panel, its keychain and a server. */
import assert from 'node:assert/strict';
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { until } from './driver.mts';

export const run = async (program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args)).stdout.trim();

export async function startWindowManager() {
  const manager = spawn('openbox', ['--sm-disable'], { stdio: 'ignore' });
  await once(manager, 'spawn');
  await until('the window manager', () => run('wmctrl', '-m'));
  return manager;
}

/** The windows on the screen whose title starts so. */
export async function windows(title = 'Semel') {
  const lines = (await run('wmctrl', '-lpG')).split('\n').map((line) => line.split(/ +/));
  return lines
    .filter((fields) => fields.slice(8).join(' ').startsWith(title))
    .map(([id = '', , pid, ...place]) => ({
      id,
      pid: Number(pid),
      place: place.slice(0, 4).join(),
    }));
}

export const shown = (title = 'Semel') =>
  until(`the window “${title}”`, async () => (await windows(title))[0]);

export const gone = (title = 'Semel') =>
  until(`“${title}” to close`, async () => (await windows(title)).length === 0);

export const focused = (id: string) =>
  until('the focus', async () => Number(await run('xdotool', 'getactivewindow')) === Number(id));

/** Presses real keys, which the native menu sees before the page does. */
export async function keys(combination: string, title = 'Semel') {
  const { id } = await shown(title);
  await run('wmctrl', '-ia', id);
  await focused(id);
  await run('xdotool', 'key', combination);
}

/** A process that has ended stays listed, as a zombie, until its parent asks. */
export const ended = (pid: number) =>
  until('the app to end', async () =>
    (await readFile(`/proc/${String(pid)}/stat`, 'utf8').catch(() => ') Z')).includes(') Z'),
  );

/** Debian's own Python is the one that has its D-Bus bindings. The script is beside this file's source. */
export async function startPanel() {
  const panel = spawn('/usr/bin/python3', ['tests/window/panel.py'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const state = { tray: [] as string[], notifications: [] as string[] };
  const lines = createInterface(panel.stdout);
  lines.on('line', (line) => void Object.assign(state, JSON.parse(line)));
  await once(lines, 'line', { signal: AbortSignal.timeout(60_000) });
  const lists = (list: keyof typeof state, text: string) =>
    until(`“${text}” in the panel`, () => Promise.resolve(state[list].includes(text)));
  return {
    state,
    lists,
    click: (label: string) => panel.stdin.write(`${label}\n`),
    stop: async () => panel.kill() && once(panel, 'exit'),
  };
}

/** A real Secret Service on the private bus, unlocked, with its files in `home`. */
export async function startKeychain(home: string) {
  await mkdir(home, { mode: 0o700 });
  const env = { ...process.env, HOME: home, XDG_DATA_HOME: home, XDG_RUNTIME_DIR: home };
  const options = ['--foreground', '--components=secrets', '--unlock'];
  const daemon = spawn('gnome-keyring-daemon', options, {
    env,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  process.on('exit', () => daemon.kill('SIGKILL'));
  daemon.stdin.end('the login password');
  await until('the keychain', () =>
    run('secret-tool', 'search', 'service', 'Semel').then(() => true),
  );
  return {
    /** Semel's token, or nothing. */
    read: () => run('secret-tool', 'lookup', 'service', 'Semel').catch(() => ''),
    stop: async () => daemon.kill() && once(daemon, 'exit'),
  };
}

/** `semel serve --rehearsal` with an admin's token. It comes back on the same port after `stop`. */
export async function startServer(env: NodeJS.ProcessEnv) {
  const semel = process.env.SEMEL_BIN ?? assert.fail('Run this with: make test-window');
  const creating = ['token', 'create', '--rehearsal', '--name', 'test', '--role', 'admin'];
  const token = String(execFileSync(semel, creating, { env })).trim();
  const listen = async (address: string) => {
    const child = spawn(semel, ['serve', '--rehearsal', '--listen', address], {
      env,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    process.on('exit', () => child.kill('SIGKILL'));
    for await (const line of createInterface(child.stdout)) {
      if (line.startsWith('listening on '))
        return { child, url: line.replace('listening on ', '') };
    }
    throw new Error('semel stopped before it listened');
  };
  let serving = await listen('127.0.0.1:0');
  const { url } = serving;
  return {
    url,
    token,
    stop: async () => serving.child.kill('SIGKILL') && once(serving.child, 'exit'),
    start: async () => void (serving = await listen(new URL(url).host)),
  };
}
