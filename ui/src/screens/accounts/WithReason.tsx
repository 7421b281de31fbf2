import type { ComponentProps } from 'react';
import { refresh } from '../../api/cache';
import { answer, api, byId } from '../../api/client';
import type { Account } from '../../api/types';
import { CommandForm, type Entries } from '../../components/CommandForm';
import { DialogButton } from '../../components/DialogButton';
import { Field } from '../../components/Field';
import { t } from '../../i18n/messages';

interface Props extends Omit<ComponentProps<typeof DialogButton>, 'children'> {
  account: Account;
  verb: 'pause' | 'waive-read';
  /** What the decision changes, or risks. */
  consequence: string;
}

/** A decision on an account that goes in the trail with its reason. */
export function WithReason({ account, verb, consequence, ...button }: Props) {
  const run = async ({ one }: Entries) => {
    const body = { reason: one('reason') };
    await answer(api.POST(`/api/v1/accounts/{id}/${verb}`, { ...byId(account.id), body }));
    await refresh('accounts');
  };
  return (
    <DialogButton {...button}>
      {(close) => (
        <CommandForm submit={button.label} danger={verb === 'waive-read'} run={run} onDone={close}>
          <p>{consequence}</p>
          <Field name="reason" label={t('reason')} hint={t('reason-hint')} autoFocus />
        </CommandForm>
      )}
    </DialogButton>
  );
}
