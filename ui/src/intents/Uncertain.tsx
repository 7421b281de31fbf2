import { SearchCheck } from 'lucide-react';
import { useMay } from '../api/desk';
import type { Intent } from '../api/types';
import { CommandForm } from '../components/CommandForm';
import { Decision } from '../components/Decision';
import { DialogButton } from '../components/DialogButton';
import { Field } from '../components/Field';
import { Notice } from '../components/Notice';
import { t } from '../i18n/messages';
import { moment } from '../i18n/time';
import { cancel, check, resend } from './commands';
import { RivalPosts, useRivalPosts } from './RivalPosts';

function SendAgain({ intent }: { intent: Intent }) {
  const maySupervise = useMay('supervise');
  return (
    <DialogButton look="quiet" label={t('resend')} title={t('resend-title')}>
      {(close) => (
        <CommandForm
          danger
          submit={t('resend-confirm')}
          run={({ one }) => resend(intent, one('reason') || undefined)}
          onDone={close}
        >
          <Notice tone="amber" title={t('resend-risk')} text={t('resend-unlocks')} />
          {maySupervise && (
            <Field
              name="reason"
              isRequired={false}
              label={t('reason')}
              hint={t('resend-override')}
            />
          )}
        </CommandForm>
      )}
    </DialogButton>
  );
}

function Abandon({ intent }: { intent: Intent }) {
  return (
    <DialogButton look="quiet" label={t('abandon')} title={t('abandon-title')}>
      {(close) => (
        <CommandForm danger submit={t('abandon-confirm')} run={() => cancel(intent)} onDone={close}>
          <p>{t('abandon-explained')}</p>
        </CommandForm>
      )}
    </DialogButton>
  );
}

/** A send that may have gone out: what the last look showed, and the safe action first. */
export function Uncertain({ intent }: { intent: Intent }) {
  const { look } = intent;
  const posts = useRivalPosts(intent, true).data ?? [];
  const mayEdit = useMay('edit');
  return (
    <Notice
      tone="amber"
      title={look ? t(`look-${look.result}`, { when: moment(look.at) }) : t('uncertain-not-looked')}
      text={t('uncertain-explained')}
      technical={intent.problem?.message}
      actions={
        <>
          <Decision
            needs="look"
            icon={SearchCheck}
            label={t('check-now')}
            run={() => check(intent)}
          />
          {mayEdit && look && <SendAgain intent={intent} />}
          {mayEdit && look && <Abandon intent={intent} />}
        </>
      }
    >
      <RivalPosts intent={intent} posts={posts} />
    </Notice>
  );
}
