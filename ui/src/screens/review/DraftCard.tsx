import { ChevronDown, ChevronUp, PenLine } from 'lucide-react';
import { memo, useEffectEvent, useLayoutEffect } from 'react';
import { useMay } from '../../api/desk';
import type { Article } from '../../api/types';
import { accountLabel, AccountName } from '../../components/AccountName';
import { Button } from '../../components/Button';
import { Checkbox } from '../../components/Field';
import { t } from '../../i18n/messages';
import { Picture } from '../../images/Picture';
import { upload } from '../../images/sources';
import { useDrop } from '../../images/useDrop';
import { Labels } from '../../intents/Labels';
import { Standing } from '../../intents/Standing';
import { StateBadge } from '../../intents/StateBadge';
import { Composer } from './Composer';
import { Conflict } from './Conflict';
import { Counter } from './Counter';
import { DraftNotices } from './DraftNotices';
import { inConflict, show } from './edits';
import { ImageTools } from './ImageTools';
import { attachImage } from './imaging';
import { OwnText } from './OwnText';
import { Preview } from './Preview';
import { Shortfalls } from './Shortfalls';
import type { Draft } from './useDrafts';
import type { Fold } from './useFolds';

/** A folded draft in one line. A click opens it, as the button beside it does. */
function Gist({ draft, fold }: { draft: Draft; fold: Fold }) {
  const { image, state, length } = draft.intent;
  return (
    <div className="gist soft" onClick={fold.edit}>
      {draft.editable && !draft.follows && <PenLine role="img" aria-label={t('own-text')} />}
      {image && <Picture image={image.prepared} />}
      <span className="clip">{draft.text}</span>
      {state === 'prepared' && length > draft.account.text_limit && <Counter draft={draft} />}
    </div>
  );
}

interface Props {
  draft: Draft;
  /** The article's other drafts that can still be changed. */
  others: Draft[];
  article: Article;
  fold: Fold;
}

/** All that a card depends on. Its functions are left out: none holds anything that is not here. */
const factsOf = ({ draft, others, article, fold }: Props): unknown[] => [
  article,
  fold.open,
  ...others.map(({ intent }) => intent),
  ...Object.values<unknown>({ ...draft })
    .flat()
    .filter((fact) => typeof fact !== 'function'),
];

function same(before: Props, after: Props) {
  const [old, facts] = [factsOf(before), factsOf(after)];
  return old.length === facts.length && facts.every((fact, index) => fact === old[index]);
}

/** For the parts that do not read the text, which typing need not draw. */
const sameButForText = (before: Props, after: Props) =>
  same(before, {
    ...after,
    draft: { ...after.draft, text: before.draft.text, edit: before.draft.edit },
  });

const State = memo(function State({ draft: { intent, account }, fold }: Props) {
  return (
    <>
      <span className="draft-state">
        <Labels intent={intent} />
        <span role="status">
          <StateBadge intent={intent} />
        </span>
        <Button
          look="quiet"
          icon={fold.open ? ChevronUp : ChevronDown}
          aria-label={t('draft-details')}
          aria-expanded={fold.open}
          onPress={() => fold.set(!fold.open)}
        />
      </span>
      <Standing intent={intent} account={account} />
    </>
  );
}, sameButForText);

const Tools = memo<Props>(ImageTools, sameButForText);

function Card(props: Props) {
  const { draft, article, fold } = props;
  const { intent, account, edit, editable } = draft;
  const isDraft = intent.state === 'prepared';
  const isPublished = intent.state === 'published';
  const mayEdit = useMay('edit');
  const onShown = useEffectEvent(() => show(intent));
  useLayoutEffect(() => onShown(), []);
  const attach = (read: () => Blob) => {
    fold.set(true);
    void attachImage(intent, () => upload(read()));
  };
  const drop = useDrop(editable ? attach : undefined);

  // Past the draft, what shows is the text that was validated, whatever was typed since.
  const shown = isDraft ? draft : { ...draft, edit: undefined, text: intent.text };
  // They come and go with what is typed, so they sit beneath the text and never push it.
  const shortfalls = isDraft && <Shortfalls draft={draft} article={article} onEdit={fold.edit} />;
  return (
    <section
      className="draft"
      id={fold.id}
      data-testid="draft"
      data-open={fold.open}
      aria-label={accountLabel(account)}
      {...drop}
    >
      <div className="draft-head">
        {mayEdit && !isPublished ? (
          <Checkbox
            checked={draft.chosen}
            disabled={!editable || draft.asked}
            onChange={(event) => draft.tick(event.target.checked)}
          >
            <AccountName account={account} />
          </Checkbox>
        ) : (
          <AccountName account={account} />
        )}
        {!fold.open && <Gist draft={shown} fold={fold} />}
        <State {...props} />
      </div>
      {edit && inConflict(edit) && <Conflict intent={intent} mine={edit.text} />}
      {isDraft && <DraftNotices draft={draft} />}
      {!fold.open && shortfalls}
      {fold.open && (
        <div className="side-by-side">
          <div className="stack">
            <Composer draft={shown} />
            {shortfalls}
            <OwnText draft={draft} />
            {editable && <Tools {...props} />}
          </div>
          <Preview draft={shown} article={article} />
        </div>
      )}
    </section>
  );
}

/** One account's post for the open article, from its draft to its permalink. Typing draws no other. */
export const DraftCard = memo(Card, same);
