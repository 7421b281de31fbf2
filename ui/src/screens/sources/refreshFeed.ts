import { refresh } from '../../api/cache';
import { answer, api, byId } from '../../api/client';
import type { Feed } from '../../api/types';

/** Reads a feed now, without waiting for its next poll. */
export async function refreshFeed({ id }: Feed) {
  await answer(api.POST('/api/v1/feeds/{id}/refresh', byId(id)));
  await refresh('feeds', 'articles');
}
