//! The post that a pasted address names.

use url::Url;

use super::repository::{self, DEFAULT_WEB_APP};
use super::tid;
use crate::{Profile, remote};

pub fn locate(profile: &Profile, address: &Url) -> Option<String> {
    let default = Url::parse(DEFAULT_WEB_APP).ok();
    let mut web_apps = profile.settings.web_app.iter().chain(&default);
    let segments = web_apps.find_map(|web_app| remote::segments_below(web_app, address))?;
    let ["profile", actor, "post", rkey] = segments.iter().map(String::as_str).collect::<Vec<_>>()[..] else {
        return None;
    };
    let is_own = actor == profile.remote_id || actor.trim_start_matches('@').eq_ignore_ascii_case(&profile.handle);
    (is_own && tid::time(rkey).is_some()).then(|| repository::uri(profile, rkey))
}
