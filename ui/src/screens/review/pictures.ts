/** Fetches articles' pictures from Semel: the page never contacts the news site. */
import { queryOptions } from '@tanstack/react-query';
import { answer, api, byId } from '../../api/client';

/**
 * Two at a time. A browser opens six connections to a server, and a screenful of pictures from a
 * slow site would take them all and make a validation wait.
 */
const lines: Promise<unknown>[] = [Promise.resolve(), Promise.resolve()];

function inTurn<T>(request: () => Promise<T>): Promise<T> {
  const result = Promise.resolve(lines.shift()).then(request);
  lines.push(Promise.allSettled([result]));
  return result;
}

export const pictureQuery = (id: string) =>
  queryOptions({
    queryKey: ['picture', id],
    // A row that scrolled away gives up its turn.
    queryFn: ({ signal }) =>
      inTurn(() =>
        answer(api.GET('/api/v1/articles/{id}/image', { ...byId(id), parseAs: 'blob', signal })),
      ),
  });
