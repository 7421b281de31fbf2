import { Bot, Eye, Hand, StickyNote } from 'lucide-react';
import { memo } from 'react';
import type { Article } from '../../api/types';
import { Badge } from '../../components/Badge';
import { listOf, t } from '../../i18n/messages';
import { WithdrawnBadge } from '../../intents/Labels';
import { StateMarks } from '../../intents/StateMarks';
import { ArticleImage } from './ArticleImage';
import { Byline } from './Byline';
import { useColleagues } from './presence';
import { useProgress } from './queue';
import { useIntents } from './useDrafts';

export const ArticleRow = memo(function ArticleRow({ article }: { article: Article }) {
  const intents = useIntents(article);
  const { isFinished, isProposed } = useProgress();
  const names = useColleagues(article.id);
  return (
    <span className="article-row" data-testid="article-row" data-finished={isFinished(article)}>
      <ArticleImage article={article} />
      <span className="article-row-text">
        <span className="article-row-title">{article.title || t('untitled')}</span>
        <span className="article-row-foot">
          <Byline article={article} />
          <span className="marks">
            {names.length > 0 && (
              <Eye
                role="img"
                aria-label={t('also-here', { names: listOf(names), count: names.length })}
              />
            )}
            {article.notes > 0 && <StickyNote role="img" aria-label={t('article-notes')} />}
            {article.withdrawn && <WithdrawnBadge />}
            {article.held && <Badge tone="red" icon={Hand} word={t('article-is-held')} />}
            {isProposed(article) && <Badge tone="accent" icon={Bot} word={t('proposal')} />}
            <StateMarks intents={intents} />
          </span>
        </span>
      </span>
    </span>
  );
});
