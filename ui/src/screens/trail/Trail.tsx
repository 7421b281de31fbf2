/** Trail: what happened, and who decided? */
import { Navigate, useNavigate, useSearch } from '@tanstack/react-router';
import { Search, X } from 'lucide-react';
import { AddressInput } from '../../components/AddressInput';
import { Button } from '../../components/Button';
import { ScreenBar } from '../../components/ScreenBar';
import { Tabs } from '../../components/Tabs';
import { t } from '../../i18n/messages';
import { Drills } from './Drills';
import { Entries } from './Entries';
import { Incidents } from './Incidents';
import { Story } from './Story';
import './trail.css';

function Events() {
  const { q } = useSearch({ from: '/trail' });
  const navigate = useNavigate();
  const find = (text?: string) =>
    void navigate({ to: '/trail', search: { tab: 'events', q: text } });
  return (
    <>
      <form
        className="filter-bar finder"
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          const box = event.currentTarget.querySelector('input');
          find(box?.value.trim());
          box?.blur();
        }}
      >
        <span className="search-box">
          <Search />
          <AddressInput
            type="search"
            shortcut="/"
            value={q}
            maxLength={2000}
            aria-label={t('find-story')}
            placeholder={t('find-story-hint')}
          />
        </span>
        <Button type="submit">{t('find-story')}</Button>
        {q && (
          <Button look="quiet" icon={X} onPress={() => find()}>
            {t('whole-trail')}
          </Button>
        )}
      </form>
      {q ? <Story key={q} q={q} /> : <Entries />}
    </>
  );
}

const TABS = [
  { tab: 'events', label: t('events'), Screen: Events },
  { tab: 'incidents', label: t('incidents'), Screen: Incidents },
  { tab: 'drills', label: t('drills'), Screen: Drills },
];

export function Trail() {
  const search = useSearch({ from: '/trail' });
  const current = TABS.find(({ tab }) => tab === search.tab);
  return (
    <div className="pane trail">
      <ScreenBar title={t('trail')}>
        <Tabs to="/trail" label={t('trail')} tabs={TABS} current={current?.tab} />
      </ScreenBar>
      {current ? (
        <current.Screen />
      ) : (
        <Navigate to="/trail" search={{ ...search, tab: 'events' }} replace />
      )}
    </div>
  );
}
