import { useAccounts } from '../../api/desk';
import { AccountName } from '../../components/AccountName';
import { Checkbox } from '../../components/Field';
import { t } from '../../i18n/messages';

/** The accounts that a feed drafts for; all of them unless `chosen` says otherwise. */
export function AccountChoice({ chosen }: { chosen?: string[] }) {
  const accounts = useAccounts();
  return (
    <fieldset className="field">
      <legend>{t('draft-for')}</legend>
      {accounts.map((account) => (
        <Checkbox
          key={account.id}
          name="account"
          value={account.id}
          defaultChecked={chosen?.includes(account.id) ?? true}
        >
          <AccountName account={account} />
        </Checkbox>
      ))}
      {accounts.length === 0 && <p className="soft">{t('connect-first')}</p>}
    </fieldset>
  );
}
