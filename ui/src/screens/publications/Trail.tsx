import { useQuery } from '@tanstack/react-query';
import { answer, api } from '../../api/client';
import { everyPage } from '../../api/paging';
import type { TrailEntry } from '../../api/types';
import { Folded } from '../../components/Folded';
import { Awaiting } from '../../components/Placeholder';
import { t } from '../../i18n/messages';
import { fullDate, moment, stamp } from '../../i18n/time';

const ENGINE = 'semel';

function sentence({ event, actor, attempt, detail, at }: TrailEntry, network: string): string {
  if (event === 'looked' && detail.look) return t(`look-${detail.look}`, { when: moment(at) });
  const what = t(`event-${event}`, {
    actor: actor === ENGINE ? 'Semel' : actor,
    network,
    attempt: attempt ?? 0,
    revision: detail.revision ?? 0,
  });
  const cause = detail.cause && t(`cause-${detail.cause}`, { network });
  const reason = detail.reason && t('reason-given', { reason: detail.reason });
  return [what, cause, reason].filter(Boolean).join(' ');
}

/** What happened and who decided, one sentence an event. */
export function Trail({ id, network }: { id: string; network: string }) {
  const trail = useQuery({
    queryKey: ['intent', id, 'trail'],
    queryFn: () =>
      everyPage((query) =>
        answer(api.GET('/api/v1/intents/{id}/trail', { params: { path: { id }, query } })),
      ),
    meta: { topics: ['intents'] },
  });
  if (!trail.data) return <Awaiting query={trail} />;
  return (
    <ol className="timeline" aria-label={t('trail')}>
      {trail.data.map((entry) => (
        <li key={entry.id} data-event={entry.event}>
          <div>
            <p>{sentence(entry, network)}</p>
            {entry.words && <Folded summary={t('exact-words')} text={entry.words} />}
          </div>
          <time dateTime={entry.at} title={fullDate(entry.at)}>
            {stamp(entry.at)}
          </time>
        </li>
      ))}
    </ol>
  );
}
