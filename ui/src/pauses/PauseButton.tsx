import { Pause } from 'lucide-react';
import { useAccounts, useMay } from '../api/desk';
import type { Account } from '../api/types';
import { accountLabel, networkName } from '../components/AccountName';
import { CommandForm, type Entries } from '../components/CommandForm';
import { DialogButton } from '../components/DialogButton';
import { Field, Select } from '../components/Field';
import { t } from '../i18n/messages';
import { pause } from './pauses';

/** Pauses with a reason. The choice starts on `account`, or on everything. */
export function PauseButton({ account }: { account?: Account }) {
  const accounts = useAccounts();
  if (!useMay('pause') || accounts.length === 0) return null;
  const networks = [...new Set(accounts.map(({ network }) => network))];
  const scopes = [
    { value: 'all', label: t('pause-everything'), scope: {} },
    ...networks.map((network) => ({
      value: network,
      label: t('pause-network', { network: networkName(network) }),
      scope: { network },
    })),
    ...accounts.map((each) => ({
      value: each.id,
      label: accountLabel(each),
      scope: { account_id: each.id },
    })),
  ];
  const run = ({ one }: Entries) =>
    pause({ ...scopes.find(({ value }) => value === one('scope'))?.scope, reason: one('reason') });
  return (
    <DialogButton
      icon={Pause}
      label={account ? t('pause') : t('pause-more')}
      title={t('pause-title')}
      look={account && 'quiet'}
      shortcut={account ? undefined : 'p'}
    >
      {(close) => (
        <CommandForm submit={t('pause')} run={run} onDone={close}>
          <p>{t('pause-explained')}</p>
          <label className="field">
            <span>{t('pause-scope')}</span>
            <Select name="scope" defaultValue={account?.id} autoFocus={!account}>
              {scopes.map(({ value, label }) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </Select>
          </label>
          <Field
            name="reason"
            label={t('reason')}
            hint={t('reason-hint')}
            autoFocus={Boolean(account)}
          />
        </CommandForm>
      )}
    </DialogButton>
  );
}
