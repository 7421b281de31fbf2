import { useQuery } from '@tanstack/react-query';
import { CopyPlus, FlaskConical, Newspaper } from 'lucide-react';
import { Decision, Decisions } from '../components/Decision';
import { t } from '../i18n/messages';
import { NetworkControl } from './NetworkControl';
import { newsroomQuery, plantDuplicate, publishArticle } from './newsroom';
import './rehearsal.css';

/** Says that nothing here is real, and holds the switches that break things. */
export function RehearsalBanner({ base }: { base: string }) {
  const { data } = useQuery(newsroomQuery(base));
  return (
    <aside className="rehearsal" aria-label={t('rehearsal')}>
      <p className="rehearsal-name">
        <FlaskConical />
        <span className="strong">{t('rehearsal')}</span>
        <span className="soft clip">{t('rehearsal-explained')}</span>
      </p>
      {data?.networks.map((state) => (
        <NetworkControl key={state.network} base={base} state={state} />
      ))}
      <Decisions>
        <Decision
          needs="look"
          icon={CopyPlus}
          label={t('plant-duplicate')}
          run={() => plantDuplicate(base)}
        />
        <Decision
          needs="look"
          icon={Newspaper}
          label={t('publish-article')}
          run={() => publishArticle(base)}
        />
      </Decisions>
      {data?.networks.some(({ fault }) => fault === 'read_lag') && (
        <p className="rehearsal-hint soft">{t('read-lag-hint')}</p>
      )}
    </aside>
  );
}
