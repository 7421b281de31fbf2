import { AddressInput } from '../../components/AddressInput';
import { t } from '../../i18n/messages';
import { useFilters } from './useFilters';

export function Period() {
  const { filters, set } = useFilters();
  return (
    <div className="actions">
      <label className="day-filter" data-empty={!filters.from}>
        {t('filter-from')}
        <AddressInput type="date" value={filters.from} onChange={set('from')} />
      </label>
      <label className="day-filter" data-empty={!filters.to}>
        {t('filter-to')}
        <AddressInput type="date" value={filters.to} onChange={set('to')} />
      </label>
    </div>
  );
}
