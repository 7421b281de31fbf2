/** Joins the server's intents with what the editor has typed, ticked and acknowledged. */
import { useState } from 'react';
import { useAccounts } from '../../api/desk';
import type { Account, Article, Intent, Post, SameLink } from '../../api/types';
import { useLatest } from '../../intents/answers';
import { askedFor } from '../../intents/commands';
import { newest } from '../../intents/RivalPosts';
import { useStore } from '../../state/store';
import { edits, inConflict, seen, type Edit } from './edits';
import { validating } from './validation';

/** An article's intents at their latest, in the order of the accounts. */
export function useIntents(article: Article) {
  const latest = useLatest();
  return useAccounts().flatMap((account) =>
    article.intents
      .filter((intent) => intent.account_id === account.id)
      .map((intent) => ({ account, intent: latest(intent) })),
  );
}

export type Obstacle = 'conflict' | 'unread' | 'same-link' | 'empty' | 'too-long';

export interface Draft {
  intent: Intent;
  account: Account;
  edit: Edit | undefined;
  /** What is on screen. */
  text: string;
  /** Ticked, still a draft, and not on its way: the validate button would send it. */
  chosen: boolean;
  validating: boolean;
  /** The saved text is not the one that the editor last saw. */
  unread: boolean;
  /** Posts made outside Semel with the same link, and the one that the editor has accepted. */
  rivals: Post[];
  acknowledgedPostId: string | undefined;
  tick: (ticked: boolean) => void;
  acknowledge: (accepted: boolean) => void;
}

export function obstacleOf(draft: Draft): Obstacle | undefined {
  if (inConflict(draft.edit)) return 'conflict';
  if (draft.unread) return 'unread';
  if (draft.rivals.length > 0 && !draft.acknowledgedPostId) return 'same-link';
  if (draft.text.trim() === '') return 'empty';
  if (!draft.edit && draft.intent.length > draft.account.text_limit) return 'too-long';
  return undefined;
}

export function useDrafts(article: Article, sameLink: SameLink[]): Draft[] {
  const typed = useStore(edits);
  const shown = useStore(seen);
  const leaving = useStore(validating);
  // A draft that appears later starts unticked, unless asked for here: it could land just before a click.
  const [ticks, setTicks] = useState(() => new Map(article.intents.map(({ id }) => [id, true])));
  const [accepted, setAccepted] = useState(new Map<string, string | undefined>());

  return useIntents(article).map(({ intent, account }) => {
    const { id } = intent;
    const edit = typed.get(id);
    const rivals = sameLink.filter((rival) => rival.intent_id === id).map(({ post }) => post);
    const lastRival = newest(rivals)?.id;
    return {
      intent,
      account,
      edit,
      text: edit?.text ?? intent.text,
      chosen:
        intent.state === 'prepared' && !leaving.has(id) && (ticks.get(id) ?? askedFor.has(id)),
      validating: leaving.has(id),
      unread: !edit && shown.has(id) && shown.get(id) !== intent.text,
      rivals,
      acknowledgedPostId: accepted.get(id) === lastRival ? lastRival : undefined,
      tick: (ticked) => setTicks(new Map(ticks).set(id, ticked)),
      acknowledge: (yes) => setAccepted(new Map(accepted).set(id, yes ? lastRival : undefined)),
    };
  });
}
