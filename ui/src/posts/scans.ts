/** Reading an account's recent past for duplicates. A scan goes on while a person changes screen. */
import { refresh } from '../api/cache';
import { answer, api, byId } from '../api/client';
import type { Account } from '../api/types';
import { createTable } from '../state/store';

type Scan =
  | { step: 'running' }
  | { step: 'done'; posts: number; complete: boolean }
  | { step: 'failed'; error: unknown };

/** The latest scan asked for from this window, by account. */
export const scans = createTable<Scan>();

export async function scan({ id }: Account) {
  scans.put(id, { step: 'running' });
  try {
    const { posts, complete } = await answer(api.POST('/api/v1/accounts/{id}/scan', byId(id)));
    await refresh('pairs', 'accounts');
    scans.put(id, { step: 'done', posts, complete });
  } catch (error) {
    scans.put(id, { step: 'failed', error });
  }
}
