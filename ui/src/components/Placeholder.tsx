/** What a pane shows in place of its content: nothing to show, not yet, or it failed. */
import { CloudOff, RotateCw, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../api/failure';
import { t } from '../i18n/messages';
import { Button } from './Button';
import { Folded } from './Folded';
import { instructionFor } from './Notice';

interface Props {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, text, children }: Props) {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      <p className="soft">{text}</p>
      {children}
    </div>
  );
}

/** Stands in for a query that has no data: its failure, or a skeleton while it loads. */
export function Awaiting({ query }: { query: { error: unknown; refetch: () => unknown } }) {
  if (query.error) {
    return (
      <Empty icon={CloudOff} title={t('load-failed')} text={instructionFor(query.error)}>
        <Button icon={RotateCw} onPress={() => void query.refetch()}>
          {t('try-again')}
        </Button>
        <Folded summary={t('technical-details')} text={messageOf(query.error)} />
      </Empty>
    );
  }
  return (
    <div className="skeleton" role="progressbar" aria-label={t('loading')}>
      <span />
      <span />
      <span />
    </div>
  );
}
