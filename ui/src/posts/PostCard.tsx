import { Heart, MessageCircle, Repeat2, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Counts, Post } from '../api/types';
import { Badge } from '../components/Badge';
import { ExternalLink } from '../components/ExternalLink';
import { Stamp } from '../components/Stamp';
import { listOf, t } from '../i18n/messages';
import { difference } from './difference';
import './posts.css';

const reactions = ({ replies, shares, likes }: Counts) => [
  { icon: MessageCircle, count: replies, words: t('replies', { count: replies }) },
  { icon: Repeat2, count: shares, words: t('shares', { count: shares }) },
  { icon: Heart, count: likes, words: t('likes', { count: likes }) },
];

/** "1 share and 3 likes"; empty for a post that has none. */
export const reactionsInWords = (counts: Counts) =>
  listOf(reactions(counts).flatMap(({ count, words }) => (count > 0 ? [words] : [])));

interface Props {
  post: Post;
  /** Words that this other text lacks are marked. */
  against?: string;
  /** What leads the card: a verdict, or the account. */
  lead?: ReactNode;
  tone?: 'green' | 'amber';
  children?: ReactNode;
}

/** A post as seen on an account: when, from where, and what it has gathered. */
export function PostCard({ post, against = post.text, lead, tone, children }: Props) {
  return (
    <div className={`quoted post ${tone ? `tone-${tone}` : ''}`} data-testid="post">
      <div className="actions post-facts">
        {lead}
        {post.gone_at && <Badge tone="neutral" icon={Trash2} word={t('state-deleted')} />}
        <span className="soft">{t(`origin-${post.origin}`)}</span>
        <Stamp at={post.created_at} />
      </div>
      <p className="post-text">
        {difference(post.text, against).map(({ text, differs }, index) =>
          differs ? <mark key={index}>{text}</mark> : text,
        )}
      </p>
      <div className="actions post-facts">
        {post.counts &&
          reactions(post.counts).map(({ icon: Icon, words }) => (
            <span key={words} className="reaction">
              <Icon />
              {words}
            </span>
          ))}
        {!post.gone_at && <ExternalLink href={post.url}>{t('view-post')}</ExternalLink>}
      </div>
      {children}
    </div>
  );
}
