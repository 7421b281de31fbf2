import { refresh } from '../../api/cache';
import { answer, api, byId } from '../../api/client';
import type { Article } from '../../api/types';
import { Decision, Decisions } from '../../components/Decision';
import { Notice } from '../../components/Notice';
import { t } from '../../i18n/messages';

/** An article that might be one already seen: Semel drafts nothing until a person says. */
export function Held({ id, reason }: { id: string; reason: NonNullable<Article['held']> }) {
  const decide = (verb: 'release' | 'ignore') => async () => {
    await answer(api.POST(`/api/v1/articles/{id}/${verb}`, byId(id)));
    await refresh('articles');
  };
  return (
    <div className="draft">
      <Decisions>
        <Notice
          tone="red"
          title={t('hold-question')}
          text={t(`held-${reason}`)}
          actions={
            <>
              <Decision label={t('hold-release')} shortcut="n" run={decide('release')} />
              <Decision label={t('hold-ignore')} run={decide('ignore')} />
            </>
          }
        />
      </Decisions>
    </div>
  );
}
