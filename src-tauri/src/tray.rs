//! The tray icon, which stands for Semel while its window is closed.

use std::collections::BTreeSet;

use tauri::{
    AppHandle,
    image::Image,
    include_image,
    menu::{MenuBuilder, MenuItem},
    tray::{MouseButton, TrayIcon, TrayIconBuilder, TrayIconEvent},
};

use crate::{
    language::Language,
    menu,
    needs::{self, Matter},
    running::Kind,
    waiting::{Summary, Waiting},
    window,
};

const CALM: Image<'_> = include_image!("../icons/64x64.png");
const CALLING: Image<'_> = include_image!("../icons/tray-attention.png");

pub struct Tray {
    icon: Option<TrayIcon>,
    language: Language,
}

impl Tray {
    pub fn new(app: &AppHandle, language: Language) -> Self {
        let icon = TrayIconBuilder::new()
            .icon(CALM)
            .show_menu_on_left_click(cfg!(target_os = "macos"))
            .on_tray_icon_event(|icon, event| {
                if !cfg!(target_os = "macos") && matches!(event, TrayIconEvent::Click { button: MouseButton::Left, .. })
                {
                    window::raise(icon.app_handle());
                }
            })
            .build(app);
        let tray = Self { icon: icon.inspect_err(|cause| tracing::info!(%cause, "there is no tray")).ok(), language };
        match tray.show(app, &[], false) {
            Ok(()) => tray,
            Err(_) => Self { icon: None, language },
        }
    }

    /// Asked each time, since a panel may start after Semel, or stop.
    pub async fn is_shown(&self) -> bool {
        #[cfg(target_os = "linux")]
        if !has_host().await.unwrap_or(false) {
            return false;
        }
        self.icon.is_some()
    }

    pub fn show(&self, app: &AppHandle, lines: &[String], calling: bool) -> tauri::Result<()> {
        let Some(icon) = &self.icon else { return Ok(()) };
        let mut items =
            MenuBuilder::new(app).text(menu::OPEN, self.language.pick("Open Semel", "Ouvrir Semel")).separator();
        for line in lines {
            items = items.item(&MenuItem::new(app, line, false, None::<&str>)?);
        }
        icon.set_menu(Some(items.separator().text(menu::QUIT, menu::quit_label(self.language)).build()?))?;
        icon.set_tooltip(Some(["Semel", &lines.join("\n")].join("\n").trim_end()))?;
        icon.set_icon(Some(if calling { CALLING } else { CALM }))
    }
}

/// On Linux an icon is only offered, and nothing shows it unless a panel has signed up to.
#[cfg(target_os = "linux")]
async fn has_host() -> zbus::Result<bool> {
    const WATCHER: &str = "org.kde.StatusNotifierWatcher";
    let bus = zbus::connection::Builder::session().method_timeout(std::time::Duration::from_secs(5)).build().await?;
    let watcher = zbus::fdo::PropertiesProxy::new(&bus, WATCHER, "/StatusNotifierWatcher").await?;
    watcher.get(WATCHER.try_into()?, "IsStatusNotifierHostRegistered").await?.try_into()
}

/// What waits on a desk, under its name unless it is the own desk and `alone` in the menu.
pub fn lines(kind: Kind, alone: bool, waiting: &Waiting, language: Language) -> Vec<String> {
    let name = match kind {
        Kind::Own if alone => None,
        Kind::Own => Some(language.pick("Your own desk", "Votre propre desk")),
        Kind::Team => Some(language.pick("Your team", "Votre équipe")),
        Kind::Rehearsal => Some(language.pick("Rehearsal", "Répétition")),
    };
    let lines = match waiting {
        Waiting::Known(summary, matters) => counts(summary, matters, language),
        Waiting::SignedOut => vec![language.pick("Signed out", "Session fermée").into()],
        Waiting::Unreachable => vec![language.pick("Not answering", "Ne répond pas").into()],
    };
    name.map(String::from).into_iter().chain(lines).collect()
}

fn counts(summary: &Summary, matters: &BTreeSet<Matter>, language: Language) -> Vec<String> {
    let mut lines = needs::lines(matters, language);
    if let Ok(count @ 1..) = summary.to_review.try_into() {
        lines.push(language.count(
            count,
            ["article to review", "articles to review"],
            ["article à relire", "articles à relire"],
        ));
    }
    if let Ok(count @ 1..) = summary.queued.try_into() {
        lines.push(unsent(count, language));
    }
    if lines.is_empty() {
        lines.push(language.pick("Nothing is waiting", "Rien n’est en attente").into());
    }
    lines
}

pub fn unsent(count: usize, language: Language) -> String {
    language.count(
        count,
        ["post queued or scheduled", "posts queued or scheduled"],
        ["publication en attente ou programmée", "publications en attente ou programmées"],
    )
}
