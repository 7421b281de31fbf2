import { WifiOff } from 'lucide-react';
import { useEffect } from 'react';
import { t } from '../i18n/messages';
import { moment } from '../i18n/time';
import { useStore } from '../state/store';
import { droppedAt, followChanges } from './stream';

/** Keeps the screens live, and says so when it cannot. */
export function StreamNotice() {
  const since = useStore(droppedAt);
  useEffect(() => followChanges(), []);
  return (
    <div role="status" className="stream-notice">
      {since && (
        <p className="tone-amber">
          <WifiOff />
          {t('stream-dropped', { when: moment(since) })}
        </p>
      )}
    </div>
  );
}
