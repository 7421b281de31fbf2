import { Undo2 } from 'lucide-react';
import type { Account, Intent } from '../api/types';
import { networkName } from '../components/AccountName';
import { Decision } from '../components/Decision';
import { Notice } from '../components/Notice';
import { t } from '../i18n/messages';
import { moment } from '../i18n/time';
import { Reconnect } from '../screens/accounts/ConnectAccount';
import { cancel, withdraw } from './commands';

/** A validated post that has not left, and what it is waiting for. */
export function Queued({ intent, account }: { intent: Intent; account: Account }) {
  const problem = account.problem ?? intent.problem;
  const takeBack = <Decision icon={Undo2} label={t('withdraw')} run={() => withdraw(intent)} />;
  if (!account.pause && !problem) {
    return (
      <div className="spread standing">
        <p className="soft">{t('queued-explained')}</p>
        {takeBack}
      </div>
    );
  }
  const lockedOut = problem?.cause === 'reconnect';
  const next = account.held_until ?? intent.due_at;
  const waitsFor = () => {
    if (account.pause) return t('queued-until-resumed');
    if (lockedOut) return t('queued-until-reconnected');
    return next && intent.problem ? t('next-try', { when: moment(next) }) : t('keeps-trying');
  };
  return (
    <Notice
      tone={lockedOut ? 'red' : 'neutral'}
      title={
        problem && !account.pause
          ? t(`cause-${problem.cause}`, { network: networkName(account.network) })
          : t('account-is-paused')
      }
      text={waitsFor()}
      technical={problem?.message}
      actions={
        <>
          {lockedOut && <Reconnect account={account} />}
          {takeBack}
          <Decision look="quiet" label={t('cancel-send')} run={() => cancel(intent)} />
        </>
      }
    />
  );
}
