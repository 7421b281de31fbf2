import { SearchCheck } from 'lucide-react';
import { useMay } from '../api/desk';
import type { Intent } from '../api/types';
import { CommandForm } from '../components/CommandForm';
import { Decision } from '../components/Decision';
import { DialogButton } from '../components/DialogButton';
import { Notice } from '../components/Notice';
import { t } from '../i18n/messages';
import { moment } from '../i18n/time';
import { cancel, check } from './commands';
import { RivalPosts, useRivalPosts } from './RivalPosts';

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
          {mayEdit && (
            <DialogButton look="quiet" label={t('abandon')} title={t('abandon-title')}>
              {(close) => (
                <CommandForm
                  danger
                  submit={t('abandon-confirm')}
                  run={() => cancel(intent)}
                  onDone={close}
                >
                  <p>{t('abandon-explained')}</p>
                </CommandForm>
              )}
            </DialogButton>
          )}
        </>
      }
    >
      <RivalPosts intent={intent} posts={posts} />
    </Notice>
  );
}
