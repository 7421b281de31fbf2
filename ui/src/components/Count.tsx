import { CircleAlert, CircleHelp } from 'lucide-react';
import { t } from '../i18n/messages';

const LABELS = {
  neutral: (count: number) => t('count-to-review', { count }),
  amber: (count: number) => t('count-uncertain', { count }),
  red: (count: number) => t('count-needs-action', { count }),
};

/** How many things wait: to be reviewed, in doubt, or for a person. */
export function Count({ tone, count }: { tone: keyof typeof LABELS; count: number | undefined }) {
  if (!count) return null;
  const label = LABELS[tone](count);
  return (
    <span className={`count tone-${tone}`} role="img" aria-label={label} title={label}>
      {tone === 'amber' && <CircleHelp />}
      {tone === 'red' && <CircleAlert />}
      {count}
    </span>
  );
}
