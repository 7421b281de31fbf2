import type { Post } from '../api/types';
import { ExternalLink } from '../components/ExternalLink';
import { Stamp } from '../components/Stamp';
import { t } from '../i18n/messages';

/** A post's first words, without its links unless it has nothing else. */
export const headline = ({ text }: Post) =>
  text
    .replace(/https?:\/\/\S+/g, '')
    .trim()
    .split('\n')[0] || text;

/** A post that is only there for context. */
export function PostLine({ post }: { post: Post }) {
  return (
    <div className="post-line soft" title={post.text}>
      <Stamp at={post.created_at} />
      <span className="clip">{headline(post)}</span>
      {post.gone_at ? t('state-deleted') : <ExternalLink href={post.url}>{t('view')}</ExternalLink>}
    </div>
  );
}
