/** Pairs of posts that look like duplicates. */
import { queryOptions } from '@tanstack/react-query';
import { answer, api } from '../api/client';
import { everyPage } from '../api/paging';
import type { Pair } from '../api/types';

export const pairsQuery = (state: Pair['state']) =>
  queryOptions({
    queryKey: ['pairs', state],
    queryFn: () =>
      everyPage((page) =>
        answer(api.GET('/api/v1/duplicates', { params: { query: { ...page, state } } })),
      ),
    meta: { topics: ['pairs'] },
  });
