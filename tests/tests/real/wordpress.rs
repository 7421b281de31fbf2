//! The news site, edited through WordPress's REST API.

use reqwest::RequestBuilder;
use serde_json::json;

use crate::{answer, client, setting, text};

pub struct Article {
    route: String,
    pub link: String,
}

pub fn feed() -> String {
    setting("REAL_WORDPRESS") + "/feed/"
}

pub async fn publish(title: &str) -> Article {
    let post = json!({"status": "publish", "title": title, "content": "<p>Récit, réactions &amp; analyse.</p>"});
    let post = answer(edit("posts").json(&post)).await;
    Article { route: format!("posts/{}", post["id"]), link: text(&post["link"]).into() }
}

pub async fn retitle(article: &Article, title: &str) {
    answer(edit(&article.route).json(&json!({"title": title}))).await;
}

pub async fn illustrate(article: &Article) {
    let picture = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../icons/icon.png")).unwrap();
    let upload = edit("media").header("content-disposition", "attachment; filename=icon.png");
    let media = answer(upload.header("content-type", "image/png").body(picture)).await;
    answer(edit(&article.route).json(&json!({"featured_media": media["id"]}))).await;
}

fn edit(route: &str) -> RequestBuilder {
    let url = format!("{}/?rest_route=/wp/v2/{route}", setting("REAL_WORDPRESS"));
    client().post(url).basic_auth("editor", Some(setting("REAL_WORDPRESS_PASSWORD")))
}
