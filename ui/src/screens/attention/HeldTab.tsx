import { useInfiniteQuery } from '@tanstack/react-query';
import { CheckCheck } from 'lucide-react';
import { answer, api } from '../../api/client';
import { byCursor, itemsOf } from '../../api/paging';
import { Empty } from '../../components/Placeholder';
import { t } from '../../i18n/messages';
import { ArticlePane } from '../review/ArticlePane';
import { ArticleRow } from '../review/ArticleRow';
import { Inbox } from './Inbox';

export function HeldTab() {
  const list = useInfiniteQuery({
    queryKey: ['held'],
    queryFn: ({ pageParam: cursor }) =>
      answer(api.GET('/api/v1/articles', { params: { query: { held: true, cursor } } })),
    ...byCursor,
    select: itemsOf,
    meta: { topics: ['articles'] },
  });
  return (
    <Inbox
      label={t('held')}
      list={list}
      paging={list}
      empty={<Empty icon={CheckCheck} title={t('holds-empty')} text={t('holds-empty-text')} />}
      row={(article) => <ArticleRow article={article} />}
    >
      {({ id, listed, onClose }) => (
        <ArticlePane key={id} id={id} listed={listed} onBack={onClose} onSkipped={onClose} />
      )}
    </Inbox>
  );
}
