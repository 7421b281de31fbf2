import { messageOf } from '../api/failure';
import type { Account } from '../api/types';
import { t } from '../i18n/messages';
import { moment } from '../i18n/time';
import { useStore } from '../state/store';
import { scans } from './scans';

/** How far an account was searched for duplicates: a failed scan never passes for a clean one. */
export function ScanStatus({ account: { id, scanned_at } }: { account: Account }) {
  const scan = useStore(scans).get(id);
  switch (scan?.step) {
    case 'running':
      return <span>{t('scan-running')}</span>;
    case 'failed':
      return (
        <span className="alarming" title={messageOf(scan.error)}>
          {t('scan-failed')}
        </span>
      );
    case 'done':
      return (
        <span>
          {scan.complete
            ? t('scan-done', { count: scan.posts })
            : t('scan-partial', { count: scan.posts })}
        </span>
      );
    case undefined:
      return (
        <span>{scanned_at ? t('scanned', { when: moment(scanned_at) }) : t('never-scanned')}</span>
      );
  }
}
