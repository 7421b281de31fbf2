/** What every screen needs to know: who is at the desk, its accounts, its feeds and its counts. */
import { queryOptions, useSuspenseQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { answer, api } from './client';
import { everyPage } from './paging';
import { signedOut } from './reach';
import type { Account, Network, Permission, Session } from './types';

const identity = ({ organisation_id, person_id, name }: Session) =>
  JSON.stringify([organisation_id, person_id, name]);

let opener: string | undefined;

/** A page belongs to whoever opened it. If a sign-in, here or in another tab, changes that, it starts afresh. */
export async function readSession() {
  const session = await answer(api.GET('/api/v1/session'));
  opener ??= identity(session);
  if (opener !== identity(session)) await new Promise(() => location.reload());
  signedOut.set(false);
  return session;
}

export const sessionQuery = queryOptions({
  queryKey: ['session'],
  queryFn: readSession,
  gcTime: Infinity,
  // A change of role is announced there.
  meta: { topics: ['accounts'] },
});

export const summaryQuery = queryOptions({
  queryKey: ['summary'],
  queryFn: () => answer(api.GET('/api/v1/summary')),
  meta: { topics: ['intents', 'articles', 'accounts', 'feeds', 'pairs'] },
});

export const accountsQuery = queryOptions({
  queryKey: ['accounts'],
  queryFn: () => everyPage((query) => answer(api.GET('/api/v1/accounts', { params: { query } }))),
  select: (accounts) =>
    accounts.toSorted(
      (a, b) => a.network.localeCompare(b.network) || a.handle.localeCompare(b.handle),
    ),
  meta: { topics: ['accounts'] },
});

export const feedsQuery = queryOptions({
  queryKey: ['feeds'],
  queryFn: () => everyPage((query) => answer(api.GET('/api/v1/feeds', { params: { query } }))),
  meta: { topics: ['feeds'] },
});

export const networksQuery = queryOptions({
  queryKey: ['networks'],
  queryFn: async () => (await answer(api.GET('/api/v1/networks'))).items,
  gcTime: Infinity,
});

export const useNetworks = () => useSuspenseQuery(networksQuery).data;

/** What is true of a network whatever the account. */
export function useRules() {
  const networks = useNetworks();
  return (network: Network) => {
    const rules = networks.find((each) => each.network === network);
    if (!rules) throw new Error(`Semel gave no rules for ${network}.`);
    return rules;
  };
}

// Nearly every row and button reads these two, and a query's observer each would slow every screen.
export const KnownSession = createContext<Session | undefined>(undefined);
export const KnownAccounts = createContext<Account[]>([]);

export function useSession() {
  const session = use(KnownSession);
  if (!session) throw new Error('The session is not known yet.');
  return session;
}

export const useMay = (permission: Permission) => useSession().may.includes(permission);

export const useAccounts = () => use(KnownAccounts);

export const useAccount = (id: string) => useAccounts().find((account) => account.id === id);
