import { Pause as PauseIcon, Play } from 'lucide-react';
import { useAccounts } from '../api/desk';
import type { Pause } from '../api/types';
import { accountLabel, networkName } from '../components/AccountName';
import { Decision, Decisions } from '../components/Decision';
import { t } from '../i18n/messages';
import { moment } from '../i18n/time';
import { resume, usePauses } from './pauses';

/** Says on every screen what is paused, by whom and why. */
export function PauseNotice() {
  const accounts = useAccounts();
  const headline = ({ account_id, network }: Pause) => {
    const account = accounts.find(({ id }) => id === account_id);
    if (account) return t('paused-one', { what: accountLabel(account) });
    return network ? t('paused-one', { what: networkName(network) }) : t('paused-all');
  };
  return (
    <div role="status" className="pauses" data-testid="pauses">
      {usePauses().map((pause) => (
        <Decisions key={pause.id}>
          <div className="pause" role="group" aria-label={headline(pause)}>
            <PauseIcon />
            <p>
              <span className="strong">{headline(pause)}</span>{' '}
              {t('paused-by', { actor: pause.actor, when: moment(pause.at) })}{' '}
              {t('reason-given', { reason: pause.reason })}
            </p>
            <Decision needs="supervise" icon={Play} label={t('resume')} run={() => resume(pause)} />
          </div>
        </Decisions>
      ))}
    </div>
  );
}
