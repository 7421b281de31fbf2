import type { Intent } from '../../api/types';
import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';
import { t } from '../../i18n/messages';
import { keepMine, takeTheirs } from './edits';

function Version({ label, text, choose, onChoose }: VersionProps) {
  return (
    <div className="quoted" role="group" aria-label={label}>
      <p className="soft">{label}</p>
      <p className="post-text">{text}</p>
      <div className="actions">
        <Button onPress={onChoose}>{choose}</Button>
      </div>
    </div>
  );
}

interface VersionProps {
  label: string;
  text: string;
  choose: string;
  onChoose: () => void;
}

/** Two people wrote over the same revision: both texts stay until the editor picks one. */
export function Conflict({ intent, mine }: { intent: Intent; mine: string }) {
  const theirs = () => takeTheirs(intent);
  if (intent.state !== 'prepared') {
    return (
      <Notice tone="amber" role="alert" title={t('conflict-too-late')}>
        <Version
          label={t('conflict-mine')}
          text={mine}
          choose={t('conflict-discard')}
          onChoose={theirs}
        />
      </Notice>
    );
  }
  return (
    <Notice tone="amber" role="alert" title={t('conflict-title')}>
      <div className="side-by-side">
        <Version
          label={t('conflict-mine')}
          text={mine}
          choose={t('conflict-keep-mine')}
          onChoose={() => keepMine(intent)}
        />
        <Version
          label={t('conflict-theirs')}
          text={intent.text}
          choose={t('conflict-take-theirs')}
          onChoose={theirs}
        />
      </div>
    </Notice>
  );
}
