import type { Article } from '../../api/types';
import { handleOf, networkName } from '../../components/AccountName';
import { hostOf, samePage } from '../../components/address';
import { t } from '../../i18n/messages';
import { ArticleImage } from './ArticleImage';
import { segments } from './segments';
import type { Draft } from './useDrafts';

function LinkCard({ link, article }: { link: string; article: Article }) {
  // Of any page but the article's, Semel knows only the address.
  const known = samePage(link, article.url);
  return (
    <div className="link-card">
      {known && article.has_image && (
        <ArticleImage article={article} className="link-card-picture" />
      )}
      <div className="link-card-text">
        <span className="link-card-host soft clip">{hostOf(link)}</span>
        <span className="link-card-words">
          <span className="strong">{known ? article.title : link}</span>
          {known && <span className="soft clip">{article.summary}</span>}
        </span>
      </div>
    </div>
  );
}

/** The post as the network will show it. */
export function Preview({ draft, article }: { draft: Draft; article: Article }) {
  const { account, intent, text } = draft;
  const name = account.name || account.handle;
  // Where Semel does not attach the card, the network builds it from a link in the text.
  const link = intent.link && (account.supplies_card || text.includes(intent.link)) && intent.link;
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
      {link && <LinkCard link={link} article={article} />}
    </figure>
  );
}
