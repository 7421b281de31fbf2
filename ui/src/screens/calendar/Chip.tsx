import { t } from '../../i18n/messages';
import { clock } from '../../i18n/time';
import { kindOf, LOOKS, type Entry } from './entries';

/** An entry at its smallest. The board around it handles its clicks and keys. */
export function Chip({ entry, lane, now }: { entry: Entry; lane: number; now: number }) {
  const kind = kindOf(entry, now);
  const { icon: Icon, tone, word } = LOOKS[kind];
  const [time, title] = [clock(entry.at), entry.title || t('untitled')];
  const label = `${time} ${title} · ${word}`;
  return (
    <button
      type="button"
      className={`chip tone-${tone}`}
      tabIndex={-1}
      aria-label={label}
      title={label}
      data-kind={kind}
      data-entry={entry.id}
      data-lane={lane}
      data-at={entry.at}
    >
      <span>
        <Icon />
        <time>{time}</time> {title}
      </span>
    </button>
  );
}
