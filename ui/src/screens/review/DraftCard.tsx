import { useEffectEvent, useLayoutEffect } from 'react';
import { useMay } from '../../api/desk';
import type { Article } from '../../api/types';
import { accountLabel, AccountName } from '../../components/AccountName';
import { Checkbox } from '../../components/Field';
import { Standing } from '../../intents/Standing';
import { StateBadge } from '../../intents/StateBadge';
import { Composer } from './Composer';
import { Conflict } from './Conflict';
import { DraftNotices } from './DraftNotices';
import { inConflict, show } from './edits';
import { Preview } from './Preview';
import type { Draft } from './useDrafts';

/** One account's post for the open article, from its draft to its permalink. */
export function DraftCard({ draft, article }: { draft: Draft; article: Article }) {
  const { intent, account, edit } = draft;
  const isDraft = intent.state === 'prepared';
  const isPublished = intent.state === 'published';
  const mayEdit = useMay('edit');
  const onShown = useEffectEvent(() => show(intent));
  useLayoutEffect(() => onShown(), []);

  // Past the draft, what shows is the text that was validated, whatever was typed since.
  const shown = isDraft ? draft : { ...draft, edit: undefined, text: intent.text };
  return (
    <section className="draft" data-testid="draft" aria-label={accountLabel(account)}>
      <div className="draft-head">
        {mayEdit && !isPublished ? (
          <Checkbox
            checked={draft.chosen}
            disabled={!isDraft || draft.validating}
            onChange={(event) => draft.tick(event.target.checked)}
          >
            <AccountName account={account} />
          </Checkbox>
        ) : (
          <AccountName account={account} />
        )}
        <span role="status">
          <StateBadge state={intent.state} />
        </span>
        <Standing intent={intent} account={account} />
      </div>
      {edit && inConflict(edit) && <Conflict intent={intent} mine={edit.text} />}
      {isDraft && <DraftNotices draft={draft} />}
      {isPublished ? (
        <Preview draft={shown} article={article} />
      ) : (
        <div className="side-by-side">
          <Composer draft={shown} />
          <Preview draft={shown} article={article} />
        </div>
      )}
    </section>
  );
}
