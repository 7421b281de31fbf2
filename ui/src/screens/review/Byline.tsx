import type { Article } from '../../api/types';
import { Age } from '../../components/Age';

export function Byline({ article }: { article: Article }) {
  return (
    <span className="byline soft">
      <span className="clip">{article.section ?? article.source}</span>
      <span aria-hidden>·</span>
      <Age at={article.published_at ?? article.seen_at} />
    </span>
  );
}
