import { useQuery } from '@tanstack/react-query';
import { answer, api } from '../api/client';
import { everyPage } from '../api/paging';
import { Awaiting } from '../components/Placeholder';
import { Timeline } from './Timeline';

export function IntentTrail({ id }: { id: string }) {
  const trail = useQuery({
    queryKey: ['intent', id, 'trail'],
    queryFn: () =>
      everyPage((query) =>
        answer(api.GET('/api/v1/intents/{id}/trail', { params: { path: { id }, query } })),
      ),
    meta: { topics: ['intents'] },
  });
  return trail.data ? <Timeline entries={trail.data} /> : <Awaiting query={trail} />;
}
