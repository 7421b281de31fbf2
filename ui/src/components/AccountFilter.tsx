import { useAccounts } from '../api/desk';
import { t } from '../i18n/messages';
import { accountLabel } from './AccountName';
import { Select } from './Field';

interface Props {
  value: string | undefined;
  onChange: (event: { target: { value: string } }) => void;
}

export function AccountFilter({ value = '', onChange }: Props) {
  return (
    <Select aria-label={t('filter-account')} value={value} onChange={onChange}>
      <option value="">{t('all-accounts')}</option>
      {useAccounts().map((account) => (
        <option key={account.id} value={account.id}>
          {accountLabel(account)}
        </option>
      ))}
    </Select>
  );
}
