import { useQuery } from '@tanstack/react-query';
import { CheckCheck, Rss } from 'lucide-react';
import { feedsQuery, useMay } from '../../api/desk';
import { Awaiting, Empty } from '../../components/Placeholder';
import { t } from '../../i18n/messages';
import { SetUp } from '../launch/SetUp';

/** Nothing to review: either the work is done, or the desk has no feed yet. */
export function EmptyReview() {
  const feeds = useQuery(feedsQuery);
  const mayAdminister = useMay('administer');
  if (!feeds.data) return <Awaiting query={feeds} />;
  if (feeds.data.length > 0) {
    return <Empty icon={CheckCheck} title={t('review-empty')} text={t('review-empty-text')} />;
  }
  if (mayAdminister) return <SetUp />;
  return <Empty icon={Rss} title={t('sources-empty')} text={t('ask-an-admin')} />;
}
