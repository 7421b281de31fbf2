import { useQuery } from '@tanstack/react-query';
import type { Intent } from '../../api/types';
import { Awaiting } from '../../components/Placeholder';
import { t } from '../../i18n/messages';
import { comparisonQuery } from '../../intents/queries';
import { IntentTrail } from '../../trail/IntentTrail';
import { AccountAround } from './AccountAround';
import type { Opened } from './Inbox';
import { IntentCase } from './IntentCase';

/** Did it go out? What we sent and what happened, beside what the account shows. */
export function UncertainCase(opened: Opened<Intent>) {
  const comparison = useQuery(comparisonQuery(opened.id));
  return (
    <IntentCase {...opened}>
      {(intent, account) => (
        <>
          <section className="stack">
            <h3>{t('what-we-sent')}</h3>
            <p className="quoted post-text">{comparison.data?.sent?.text ?? intent.text}</p>
            <h3>{t('what-happened')}</h3>
            <IntentTrail id={intent.id} />
          </section>
          <section className="stack">
            <h3>{t('account-around')}</h3>
            {comparison.data ? (
              <AccountAround intent={intent} account={account} comparison={comparison.data} />
            ) : (
              <Awaiting query={comparison} />
            )}
          </section>
        </>
      )}
    </IntentCase>
  );
}
