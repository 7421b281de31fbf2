import { Search } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { useAccounts } from '../../api/desk';
import { accountLabel } from '../../components/AccountName';
import { Select } from '../../components/Field';
import { t } from '../../i18n/messages';
import { STATES, stateWord } from '../../intents/StateBadge';
import { useShortcuts } from '../../keyboard/shortcuts';
import { readFilters, type Filters } from './filters';

interface Props {
  filters: Filters;
  onChange: (filters: Filters) => void;
}

export function FilterBar({ filters, onChange }: Props) {
  const accounts = useAccounts();
  const search = useRef<HTMLInputElement>(null);
  useShortcuts({ '/': () => search.current?.focus() });
  // The address trails the keys, so it only drives the box while nobody is typing there.
  useEffect(() => {
    const box = search.current;
    if (box && box !== document.activeElement) box.value = filters.q ?? '';
  }, [filters.q]);
  const set = (name: keyof Filters) => (event: { target: { value: string } }) =>
    onChange(readFilters({ ...filters, [name]: event.target.value }));

  return (
    <div className="filter-bar" role="search">
      <span className="search-box">
        <Search />
        <input
          ref={search}
          className="input"
          type="search"
          maxLength={200}
          aria-label={t('search')}
          placeholder={t('search-hint')}
          onChange={set('q')}
        />
      </span>
      <Select aria-label={t('filter-state')} value={filters.state ?? ''} onChange={set('state')}>
        <option value="">{t('all-states')}</option>
        {STATES.map((state) => (
          <option key={state} value={state}>
            {stateWord(state)}
          </option>
        ))}
      </Select>
      <Select
        aria-label={t('filter-account')}
        value={filters.account ?? ''}
        onChange={set('account')}
      >
        <option value="">{t('all-accounts')}</option>
        {accounts.map((account) => (
          <option key={account.id} value={account.id}>
            {accountLabel(account)}
          </option>
        ))}
      </Select>
    </div>
  );
}
