import { useQuery } from '@tanstack/react-query';
import { answer, api, byId } from '../../api/client';
import type { Drill, DrillOutcome, TrailEntry } from '../../api/types';
import { NetworkLogo, networkName } from '../../components/AccountName';
import { Notice } from '../../components/Notice';
import { Awaiting } from '../../components/Placeholder';
import { t } from '../../i18n/messages';
import { Timeline } from '../../trail/Timeline';

/** An entry's network is that of the post which its account ended with. */
function networksIn({ trail, posts }: DrillOutcome) {
  return ({ account_id }: TrailEntry) => {
    const named = trail
      .filter((entry) => entry.account_id === account_id)
      .map(({ detail }) => detail.remote_id);
    return posts.find(({ remote_id }) => named.includes(remote_id))?.network;
  };
}

/** Runs a drill afresh each time it shows. */
export function DrillReport({ drill }: { drill: Drill }) {
  const run = useQuery({
    queryKey: ['drill', drill],
    queryFn: () => answer(api.POST('/api/v1/drills/{id}', byId(drill))),
    gcTime: 0,
    retry: false,
  });
  const report = run.data;
  return (
    <>
      <p className="soft">{t(`staging-${drill}`)}</p>
      <div role="status">
        {run.isPending && <Notice tone="neutral" title={t('drill-running')} />}
        {report?.held === true && <Notice tone="green" title={t('drill-held')} />}
        {report?.held === false && (
          <Notice tone="red" title={t('drill-failed')} text={report.failures.join(' · ')} />
        )}
      </div>
      {report ? (
        <div className="columns" tabIndex={0}>
          <section className="stack">
            <h3>{t('drill-ledger')}</h3>
            {report.posts.map(({ network, account, remote_id, text }) => (
              <div key={network + account + remote_id} className="quoted" data-testid="ledger-post">
                <span className="account-name">
                  <NetworkLogo network={network} />
                  <span className="strong">{networkName(network)}</span>
                  <span className="soft clip">{account}</span>
                </span>
                <p className="post-text">{text}</p>
                <code className="soft">{remote_id}</code>
              </div>
            ))}
          </section>
          <section className="stack">
            <h3>{t('trail')}</h3>
            <Timeline
              entries={report.trail}
              drill={{ keyEntryId: report.key_entry_id, networkOf: networksIn(report) }}
            />
          </section>
        </div>
      ) : (
        <Awaiting query={run} />
      )}
    </>
  );
}
