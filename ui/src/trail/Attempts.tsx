import { useQuery } from '@tanstack/react-query';
import { answer, api } from '../api/client';
import { everyPage } from '../api/paging';
import type { Attempt } from '../api/types';
import { Folded } from '../components/Folded';
import { Awaiting } from '../components/Placeholder';
import { Stamp } from '../components/Stamp';
import { t } from '../i18n/messages';
import { moment } from '../i18n/time';

const raw = (value: unknown) =>
  typeof value === 'string' ? value : JSON.stringify(value, null, 2);

function AttemptLine({ attempt }: { attempt: Attempt }) {
  const { number, started_at, outcome, next_look_at, payload, reply } = attempt;
  return (
    <li>
      <div>
        <p>
          <span className="strong">{t('attempt-number', { number })}</span>{' '}
          {outcome ? t(`outcome-${outcome}`) : t('attempt-in-flight')}
        </p>
        {next_look_at && <p className="soft">{t('next-look', { when: moment(next_look_at) })}</p>}
        {payload != null && <Folded summary={t('attempt-payload')} text={raw(payload)} />}
        {reply != null && <Folded summary={t('attempt-reply')} text={raw(reply)} />}
      </div>
      <Stamp at={started_at} />
    </li>
  );
}

export function Attempts({ id }: { id: string }) {
  const attempts = useQuery({
    queryKey: ['intent', id, 'attempts'],
    queryFn: () =>
      everyPage((query) =>
        answer(api.GET('/api/v1/intents/{id}/attempts', { params: { path: { id }, query } })),
      ),
    meta: { topics: ['intents'] },
  });
  if (!attempts.data) return <Awaiting query={attempts} />;
  return (
    <ol className="timeline" aria-label={t('attempts')}>
      {attempts.data.map((attempt) => (
        <AttemptLine key={attempt.number} attempt={attempt} />
      ))}
    </ol>
  );
}
