import type { Account, Story } from '../../api/types';
import { accountLabel } from '../../components/AccountName';
import { t } from '../../i18n/messages';
import { sentence } from '../../trail/sentence';

/** Unseen on screen, they garble a ticket. A feed's title may carry them. */
const ISOLATION_MARKS = /[\u2066-\u2069]/g;

/** A story as plain text. Its times are in UTC, for a reader in any time zone. */
export function summary({ article, posts, pairs, entries }: Story, accounts: Account[]): string {
  const accountOf = (id: string | null) => accounts.find((account) => account.id === id);
  const line = (at: string, accountId: string | null, ...parts: (string | null | undefined)[]) => {
    const account = accountOf(accountId);
    return `- ${[at, account && accountLabel(account), ...parts].filter(Boolean).join(' | ')}`;
  };
  const section = (title: string, lines: string[]) => (lines.length > 0 ? [title, ...lines] : []);
  return [
    [article?.title, article?.url].filter(Boolean),
    section(
      t('posts'),
      posts.map((post) =>
        line(
          post.created_at,
          post.account_id,
          t(`origin-${post.origin}`),
          post.gone_at && t('state-deleted'),
          post.url ?? post.remote_id,
        ),
      ),
    ),
    section(
      t('duplicates'),
      pairs.map((pair) =>
        line(
          pair.detected_at,
          pair.account_id,
          t(`pair-is-${pair.state}`),
          t(`why-${pair.cause}`),
          ...pair.posts.map(({ remote_id }) => remote_id),
        ),
      ),
    ),
    section(
      t('trail'),
      entries.map((entry) =>
        line(entry.at, entry.account_id, sentence(entry, accountOf(entry.account_id)?.network)),
      ),
    ),
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')
    .replace(ISOLATION_MARKS, '');
}
