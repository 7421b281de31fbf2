import type { Article } from '../../api/types';
import { handleOf, networkName } from '../../components/AccountName';
import { hostOf } from '../../components/address';
import { t } from '../../i18n/messages';
import { ArticleImage } from './ArticleImage';
import { segments } from './segments';
import type { Draft } from './useDrafts';

/** The post as the network will show it. */
export function Preview({ draft, article }: { draft: Draft; article: Article }) {
  const { account, intent, text } = draft;
  const name = account.name || account.handle;
  // Where Semel does not attach the card, the network builds it from a link in the text.
  const hasCard = intent.link && (account.supplies_card || text.includes(intent.link));
  return (
    <figure
      className="preview"
      data-network={account.network}
      aria-label={t('preview-on', { network: networkName(account.network) })}
    >
      <div className="preview-author">
        <span className="avatar" aria-hidden>
          {name.match(/[\p{L}\p{N}]/u)}
        </span>
        <span className="strong clip">{name}</span>
        <span className="soft clip">{handleOf(account)}</span>
      </div>
      <p className="post-text">
        {segments(text, account.network).map((segment, index) => (
          <span key={index} className={`segment-${segment.kind}`}>
            {segment.text}
          </span>
        ))}
      </p>
      {hasCard && (
        <div className="link-card">
          {article.has_image && <ArticleImage article={article} className="link-card-picture" />}
          <div className="link-card-text">
            <span className="link-card-host soft clip">{hostOf(intent.link)}</span>
            <span className="strong link-card-title">{article.title}</span>
            <span className="soft clip">{article.summary}</span>
          </div>
        </div>
      )}
    </figure>
  );
}
