//! The names by which articles are known, and what each feed last said about them. None is ever forgotten.

use std::collections::HashMap;

use semel_domain::identity::Known;
use semel_domain::text::digest;
use semel_domain::{ArticleId, FeedId, OrganisationId};

use crate::{Db, Result, Tx};

impl Db {
    /// What the organisation knows under any of these names.
    pub async fn known(&mut self, organisation: OrganisationId, names: &[&String]) -> Result<HashMap<String, Known>> {
        let sql = "SELECT value ->> 0, articles.id, articles.title, shared.digest IS NOT NULL
                   FROM json_each($2)
                   LEFT JOIN identifiers ON identifiers.organisation_id = $1 AND identifiers.digest = value ->> 1
                   LEFT JOIN articles ON articles.id = article_id
                   LEFT JOIN shared_addresses shared ON shared.organisation_id = $1 AND shared.digest = value ->> 1";
        let query = self.sql(sql).bind(organisation).bind_rows(names.iter().map(|name| (name, digest(name))))?;
        let rows: Vec<(String, Option<ArticleId>, Option<String>, bool)> = query.all().await?;
        let meaning = |(name, id, title, shared)| match shared {
            true => Some((name, Known::Shared)),
            false => Option::zip(id, title).map(|(id, title)| (name, Known::Article { id, title })),
        };
        Ok(rows.into_iter().filter_map(meaning).collect())
    }

    pub async fn names_of(&mut self, article: ArticleId) -> Result<Vec<String>> {
        self.sql("SELECT name FROM identifiers WHERE article_id = $1").bind(article).column().await
    }

    /// The digest of what `feed` last said about each of these articles.
    pub async fn listings(&mut self, feed: FeedId, articles: &[ArticleId]) -> Result<HashMap<ArticleId, String>> {
        let sql = "SELECT article_id, digest FROM listings
                   WHERE feed_id = $1 AND article_id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM json_each($2))";
        Ok(self.sql(sql).bind(feed).bind_rows(articles.iter().map(|id| [id]))?.all().await?.into_iter().collect())
    }
}

impl Tx {
    pub async fn learn_names(&mut self, organisation: OrganisationId, names: &[(&String, ArticleId)]) -> Result<()> {
        let sql = "INSERT INTO identifiers (organisation_id, digest, name, article_id)
                   SELECT $1, value ->> 0, value ->> 1, CAST(value ->> 2 AS BIGINT) FROM json_each($2)";
        self.sql(sql)
            .bind(organisation)
            .bind_rows(names.iter().map(|(name, id)| (digest(name), name, id)))?
            .run()
            .await?;
        Ok(())
    }

    pub async fn share_addresses(&mut self, organisation: OrganisationId, names: &[&String]) -> Result<()> {
        let sql = "INSERT INTO shared_addresses (organisation_id, digest) SELECT $1, value ->> 0 FROM json_each($2)
                   WHERE true ON CONFLICT DO NOTHING";
        self.sql(sql).bind(organisation).bind_rows(names.iter().map(|name| [digest(name)]))?.run().await?;
        Ok(())
    }

    pub async fn save_listings(&mut self, feed: FeedId, listings: &[(ArticleId, String)]) -> Result<()> {
        let sql = "INSERT INTO listings (feed_id, article_id, digest)
                   SELECT $1, CAST(value ->> 0 AS BIGINT), value ->> 1 FROM json_each($2)
                   WHERE true ON CONFLICT (article_id, feed_id) DO UPDATE SET digest = excluded.digest";
        self.sql(sql).bind(feed).bind_rows(listings)?.run().await?;
        Ok(())
    }
}
