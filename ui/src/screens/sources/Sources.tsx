/** Sources: are articles still arriving? */
import { useQuery } from '@tanstack/react-query';
import { Plus, Rss } from 'lucide-react';
import { feedsQuery, useMay } from '../../api/desk';
import { DialogButton } from '../../components/DialogButton';
import { ItemsScreen } from '../../components/ItemsScreen';
import { t } from '../../i18n/messages';
import { FeedForm } from './FeedForm';
import { FeedItem } from './FeedItem';

function AddFeed() {
  if (!useMay('administer')) return null;
  return (
    <DialogButton look="primary" icon={Plus} label={t('add-feed')}>
      {(close) => <FeedForm onDone={close} />}
    </DialogButton>
  );
}

export function Sources() {
  return (
    <ItemsScreen
      title={t('sources')}
      add={<AddFeed />}
      query={useQuery(feedsQuery)}
      empty={{ icon: Rss, title: t('sources-empty'), text: t('sources-empty-text') }}
    >
      {(feed) => <FeedItem key={feed.id} feed={feed} />}
    </ItemsScreen>
  );
}
