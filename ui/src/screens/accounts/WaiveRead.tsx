import { refresh } from '../../api/cache';
import { answer, api, byId } from '../../api/client';
import { useMay } from '../../api/desk';
import type { Account } from '../../api/types';
import { CommandForm, type Entries } from '../../components/CommandForm';
import { DialogButton } from '../../components/DialogButton';
import { Field } from '../../components/Field';
import { t } from '../../i18n/messages';

/** A supervisor lets an account that cannot be read send all the same. */
export function WaiveRead({ account }: { account: Account }) {
  if (!useMay('supervise')) return null;
  const run = async ({ one }: Entries) => {
    const body = { reason: one('reason') };
    await answer(api.POST('/api/v1/accounts/{id}/waive-read', { ...byId(account.id), body }));
    await refresh('accounts');
  };
  return (
    <DialogButton label={t('waive-read')}>
      {(close) => (
        <CommandForm danger submit={t('waive-read')} run={run} onDone={close}>
          <p>{t('waive-read-explained')}</p>
          <Field name="reason" label={t('reason')} hint={t('reason-hint')} autoFocus />
        </CommandForm>
      )}
    </DialogButton>
  );
}
