import { CircleAlert, CircleCheck, Clock, Pause } from 'lucide-react';
import type { Account, Problem } from '../../api/types';
import { accountLabel, NetworkLogo, networkName } from '../../components/AccountName';
import { hostOf } from '../../components/address';
import { Badge } from '../../components/Badge';
import { ExternalLink } from '../../components/ExternalLink';
import { Notice } from '../../components/Notice';
import { t } from '../../i18n/messages';
import { moment } from '../../i18n/time';
import { PauseButton } from '../../pauses/PauseButton';
import { usePausesOf } from '../../pauses/pauses';
import { ScanStatus } from '../../posts/ScanStatus';
import { Reconnect } from './ConnectAccount';
import { WaiveRead } from './WaiveRead';

const passesByItself = ({ cause }: Problem) => cause === 'temporary' || cause === 'rate_limit';

function Health({ paused, problem }: { paused: boolean; problem: Problem | null }) {
  if (paused) return <Badge tone="neutral" icon={Pause} word={t('health-paused')} />;
  if (!problem) return <Badge tone="green" icon={CircleCheck} word={t('health-good')} />;
  if (passesByItself(problem))
    return <Badge tone="accent" icon={Clock} word={t('health-waiting')} />;
  return <Badge tone="red" icon={CircleAlert} word={t('health-broken')} />;
}

function Trouble({ account, problem }: { account: Account; problem: Problem }) {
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
          {problem.cause === 'unreadable' && <WaiveRead account={account} />}
        </>
      }
    />
  );
}

export function AccountItem({ account }: { account: Account }) {
  const { problem, read_at } = account;
  const pauses = usePausesOf(account);
  return (
    <li className="item" aria-label={accountLabel(account)}>
      <div className="item-head">
        <span className="item-icon">
          <NetworkLogo network={account.network} />
        </span>
        <div className="item-text">
          <div className="item-title">
            <h2 className="clip">{account.name || account.handle}</h2>
            <Health paused={pauses.length > 0} problem={problem} />
          </div>
          <p className="item-facts soft">
            <span>{accountLabel(account)}</span>
            <ExternalLink href={account.url}>{hostOf(account.url)}</ExternalLink>
            <span>{read_at ? t('last-read', { when: moment(read_at) }) : t('never-read')}</span>
            <ScanStatus account={account} />
          </p>
        </div>
        <div className="actions">
          {(!problem || passesByItself(problem)) && <Reconnect look="quiet" account={account} />}
          {!pauses.some(({ account_id }) => account_id) && <PauseButton account={account} />}
        </div>
      </div>
      {problem && <Trouble account={account} problem={problem} />}
    </li>
  );
}
