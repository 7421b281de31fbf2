import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { X } from 'lucide-react';
import { answer, api, byId } from '../../api/client';
import { useAccount } from '../../api/desk';
import type { Intent } from '../../api/types';
import { AccountName, networkName } from '../../components/AccountName';
import { Button } from '../../components/Button';
import { Decision, Decisions } from '../../components/Decision';
import { ExternalLink } from '../../components/ExternalLink';
import { Awaiting } from '../../components/Placeholder';
import { t } from '../../i18n/messages';
import { useLatest } from '../../intents/answers';
import { cancel } from '../../intents/commands';
import { Standing } from '../../intents/Standing';
import { StateBadge } from '../../intents/StateBadge';
import { useShortcuts } from '../../keyboard/shortcuts';
import { Attempts } from './Attempts';
import { Trail } from './Trail';

function Facts({ intent }: { intent: Intent }) {
  const facts = [
    [t('fact-link'), intent.link && <ExternalLink href={intent.link}>{intent.link}</ExternalLink>],
    [t('fact-validated-by'), intent.validated_by],
    [t('fact-revision'), intent.revision],
    [t('fact-campaign'), intent.campaign > 1 && intent.campaign],
    [t('fact-remote-id'), intent.post && <code>{intent.post.remote_id}</code>],
    [t('fact-key'), <code>{intent.key}</code>],
  ] as const;
  return (
    <dl className="facts">
      {facts
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

function Story({ intent }: { intent: Intent }) {
  const account = useAccount(intent.account_id);
  if (!account) return null;
  return (
    <div className="panel-body">
      <h2>{intent.article_title || t('untitled')}</h2>
      <AccountName account={account} />
      <Standing intent={intent} account={account} />
      {intent.state === 'prepared' && (
        <Decisions>
          <div className="actions">
            <Link className="button button-plain" to="/" search={{ article: intent.article_id }}>
              {t('open-in-review')}
            </Link>
            <Decision look="quiet" label={t('skip')} run={() => cancel(intent)} />
          </div>
        </Decisions>
      )}
      <p className="quoted post-text">{intent.text}</p>
      <Facts intent={intent} />
      {intent.attempts > 0 && (
        <>
          <h3>{t('attempts')}</h3>
          <Attempts id={intent.id} />
        </>
      )}
      <h3>{t('trail')}</h3>
      <Trail id={intent.id} network={networkName(account.network)} />
    </div>
  );
}

interface Props {
  id: string;
  listed: Intent | undefined;
  onClose: () => void;
}

/** One intent's whole story, beside the list. */
export function IntentPanel({ id, listed, onClose }: Props) {
  const query = useQuery({
    queryKey: ['intent', id],
    queryFn: () => answer(api.GET('/api/v1/intents/{id}', byId(id))),
    placeholderData: listed,
    meta: { topics: ['intents'] },
  });
  const latest = useLatest();
  const intent = query.data && latest(query.data);
  useShortcuts({ Escape: onClose });
  return (
    <section className="pane panel" aria-label={t('publication-details')}>
      <div className="bar">
        <span role="status">{intent && <StateBadge state={intent.state} />}</span>
        <Button look="quiet" icon={X} aria-label={t('close')} onPress={onClose} />
      </div>
      {intent ? <Story intent={intent} /> : <Awaiting query={query} />}
    </section>
  );
}
