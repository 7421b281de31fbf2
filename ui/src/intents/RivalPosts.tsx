/** Posts that the account already holds for an intent's link, each of which can be adopted. */
import { useQuery } from '@tanstack/react-query';
import { Link2 } from 'lucide-react';
import { answer, api, byId } from '../api/client';
import type { Intent, Post } from '../api/types';
import { Decision } from '../components/Decision';
import { ExternalLink } from '../components/ExternalLink';
import { t } from '../i18n/messages';
import { moment } from '../i18n/time';
import { adopt } from './commands';

export const useRivalPosts = ({ id }: Intent, enabled: boolean) =>
  useQuery({
    queryKey: ['intent', id, 'posts'],
    queryFn: async () => (await answer(api.GET('/api/v1/intents/{id}/posts', byId(id)))).items,
    enabled,
    meta: { topics: ['intents', 'accounts'] },
  });

export const newest = (posts: Post[]) =>
  posts.toSorted((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at)).at(-1);

export function RivalPosts({ intent, posts }: { intent: Intent; posts: Post[] }) {
  return posts.map((post) => (
    <div key={post.id} className="quoted">
      <p className="post-text">{post.text}</p>
      <div className="actions">
        <Decision icon={Link2} label={t('adopt')} run={() => adopt(intent, post.id)} />
        <span className="soft">{t('posted-when', { when: moment(post.created_at) })}</span>
        <ExternalLink href={post.url}>{t('view-post')}</ExternalLink>
      </div>
    </div>
  ));
}
