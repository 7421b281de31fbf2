// An OpenID provider on loopback, with one client whose secret is the argument. Any login is let in.
// It prints its issuer, reads the client's redirect address from standard input, then prints `ready`.

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import Provider from 'oidc-provider';

// It warns at length that its development settings are unfit for production.
console.warn = () => undefined;

const server = createServer().listen(0, '127.0.0.1');
await once(server, 'listening');
const { port } = server.address() as AddressInfo;
const issuer = `http://127.0.0.1:${String(port)}`;
process.stdout.write(`${issuer}\n`);

const input = createInterface({ input: process.stdin });
input.once('close', () => process.exit());
input.once('line', (redirect) => {
  const provider = new Provider(issuer, {
    clients: [{ client_id: 'semel', client_secret: process.argv[2], redirect_uris: [redirect] }],
    pkce: { required: () => true },
    claims: { email: ['email'], profile: ['name'] },
    findAccount: (_, login) => ({
      accountId: login,
      claims: () => ({ sub: login, name: login, email: `${login}@example.org` }),
    }),
  });
  const answer = provider.callback();
  server.on('request', (request, response) => void answer(request, response));
  process.stdout.write('ready\n');
});
