/** A state is an icon, a word and a colour, the same everywhere. */
import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleSlash,
  Clock,
  LoaderCircle,
  Trash2,
  type LucideIcon,
} from 'lucide-react';
import { useAccounts } from '../api/desk';
import type { Account, State } from '../api/types';
import { accountLabel, NetworkLogo } from '../components/AccountName';
import { Badge, type Tone } from '../components/Badge';
import { t } from '../i18n/messages';
import { nickname } from './nickname';

const LOOKS: Record<State, { icon: LucideIcon; tone: Tone }> = {
  prepared: { icon: CircleDashed, tone: 'neutral' },
  queued: { icon: Clock, tone: 'accent' },
  sending: { icon: LoaderCircle, tone: 'accent' },
  uncertain: { icon: CircleHelp, tone: 'amber' },
  needs_action: { icon: CircleAlert, tone: 'red' },
  published: { icon: CircleCheck, tone: 'green' },
  cancelled: { icon: CircleSlash, tone: 'neutral' },
  deleted: { icon: Trash2, tone: 'neutral' },
};

export const STATES = Object.keys(LOOKS) as State[];

export const stateWord = (state: State) => t(`state-${state}`);

export function StateBadge({ state }: { state: State }) {
  return <Badge {...LOOKS[state]} word={stateWord(state)} state={state} />;
}

/** The badge at its smallest, for a row that shows several accounts. */
export function StateMark({ state, account }: { state: State; account: Account }) {
  const { icon: Icon, tone } = LOOKS[state];
  const name = nickname(account, useAccounts());
  const label = t('state-on-account', { account: accountLabel(account), state: stateWord(state) });
  return (
    <span
      className={`badge mark tone-${tone}`}
      data-state={state}
      role="img"
      aria-label={label}
      title={label}
    >
      <NetworkLogo network={account.network} />
      {name && <span className="clip">{name}</span>}
      <Icon />
    </span>
  );
}
