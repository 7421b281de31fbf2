import { CircleCheck, CircleSlash, Clock, Copy } from 'lucide-react';
import type { Pair } from '../api/types';
import { Badge, type BadgeProps } from '../components/Badge';
import { t } from '../i18n/messages';

const LOOKS: Record<Pair['state'], Pick<BadgeProps, 'icon' | 'tone'>> = {
  open: { icon: Copy, tone: 'red' },
  deleting: { icon: Clock, tone: 'accent' },
  deleted: { icon: CircleCheck, tone: 'green' },
  kept_both: { icon: CircleCheck, tone: 'neutral' },
  called_off: { icon: CircleSlash, tone: 'neutral' },
  moot: { icon: CircleSlash, tone: 'neutral' },
};

export function PairBadge({ state }: Pick<Pair, 'state'>) {
  return <Badge {...LOOKS[state]} word={t(`pair-is-${state}`)} state={state} />;
}
