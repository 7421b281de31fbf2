/** What is paused: one account, one network or everything. */
import { queryOptions, useQuery } from '@tanstack/react-query';
import { refresh } from '../api/cache';
import { answer, api, byId } from '../api/client';
import type { Account, Pause } from '../api/types';

const pausesQuery = queryOptions({
  queryKey: ['pauses'],
  queryFn: async () => (await answer(api.GET('/api/v1/pauses'))).items,
  meta: { topics: ['accounts'] },
});

export const usePauses = () => useQuery(pausesQuery).data ?? [];

/** The pauses that stop an account. */
export const usePausesOf = (account: Account) =>
  usePauses().filter(
    ({ account_id, network }) =>
      (account_id ?? account.id) === account.id && (network ?? account.network) === account.network,
  );

export async function pause(
  body: Partial<Pick<Pause, 'account_id' | 'network'>> & { reason: string },
) {
  await answer(api.POST('/api/v1/pauses', { body }));
  await refresh('accounts');
}

export async function resume({ id }: Pause) {
  await answer(api.DELETE('/api/v1/pauses/{id}', byId(id)));
  await refresh('accounts');
}
