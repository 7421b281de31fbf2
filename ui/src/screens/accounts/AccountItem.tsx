import { CircleAlert, CircleCheck, Clock, Pause, Play } from 'lucide-react';
import { refresh } from '../../api/cache';
import { answer, api, byId } from '../../api/client';
import { useMay } from '../../api/desk';
import type { Account, Problem } from '../../api/types';
import { accountLabel, NetworkLogo, networkName } from '../../components/AccountName';
import { hostOf } from '../../components/address';
import { Badge } from '../../components/Badge';
import { Decision, Decisions } from '../../components/Decision';
import { ExternalLink } from '../../components/ExternalLink';
import { Notice } from '../../components/Notice';
import { t } from '../../i18n/messages';
import { moment } from '../../i18n/time';
import { Reconnect } from './ConnectAccount';
import { WithReason } from './WithReason';

const passesByItself = ({ cause }: Problem) => cause === 'temporary' || cause === 'rate_limit';

function Health({ account: { pause, problem } }: { account: Account }) {
  if (pause) return <Badge tone="neutral" icon={Pause} word={t('health-paused')} />;
  if (!problem) return <Badge tone="green" icon={CircleCheck} word={t('health-good')} />;
  if (passesByItself(problem))
    return <Badge tone="accent" icon={Clock} word={t('health-waiting')} />;
  return <Badge tone="red" icon={CircleAlert} word={t('health-broken')} />;
}

function Trouble({ account, problem }: { account: Account; problem: Problem }) {
  const maySupervise = useMay('supervise');
  const network = networkName(account.network);
  const cause = t(`cause-${problem.cause}`, { network });
  if (passesByItself(problem)) {
    const text = account.held_until
      ? t('next-try', { when: moment(account.held_until) })
      : t('keeps-trying');
    return <Notice tone="neutral" title={cause} text={text} technical={problem.message} />;
  }
  return (
    <Notice
      tone="red"
      title={t(`fix-${problem.cause}`, { network })}
      text={cause}
      technical={problem.message}
      actions={
        <>
          <Reconnect account={account} />
          {problem.cause === 'unreadable' && maySupervise && (
            <WithReason
              account={account}
              verb="waive-read"
              label={t('waive-read')}
              consequence={t('waive-read-explained')}
            />
          )}
        </>
      }
    />
  );
}

export function AccountItem({ account }: { account: Account }) {
  const { pause, problem, read_at } = account;
  const mayPause = useMay('pause');
  const resume = async () => {
    await answer(api.POST('/api/v1/accounts/{id}/resume', byId(account.id)));
    await refresh('accounts');
  };
  return (
    <li className="item" aria-label={accountLabel(account)}>
      <Decisions>
        <div className="item-head">
          <span className="item-icon">
            <NetworkLogo network={account.network} />
          </span>
          <div className="item-text">
            <div className="item-title">
              <h2 className="clip">{account.name || account.handle}</h2>
              <Health account={account} />
            </div>
            <p className="item-facts soft">
              <span>{accountLabel(account)}</span>
              <ExternalLink href={account.url}>{hostOf(account.url)}</ExternalLink>
              <span>{read_at ? t('last-read', { when: moment(read_at) }) : t('never-read')}</span>
            </p>
          </div>
          <div className="actions">
            {(!problem || passesByItself(problem)) && <Reconnect look="quiet" account={account} />}
            {pause && <Decision needs="supervise" icon={Play} label={t('resume')} run={resume} />}
            {!pause && mayPause && (
              <WithReason
                account={account}
                verb="pause"
                look="quiet"
                icon={Pause}
                label={t('pause')}
                title={t('pause-title', { account: accountLabel(account) })}
                consequence={t('pause-explained')}
              />
            )}
          </div>
        </div>
        {pause && (
          <Notice
            tone="neutral"
            title={t('paused-by', { actor: pause.actor, when: moment(pause.at) })}
            text={`${t('reason-given', { reason: pause.reason })} ${t('paused-explained')}`}
          />
        )}
        {problem && <Trouble account={account} problem={problem} />}
      </Decisions>
    </li>
  );
}
