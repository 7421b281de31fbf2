//! The French and English words that pairing knows, folded: no case, no accent, apostrophes as spaces.

/// Words that dress a headline without adding to it: "BREAKING", "À lire sur notre site".
#[rustfmt::skip]
pub fn is_label(word: &str) -> bool {
    matches!(word,
        "breaking" | "news" | "just" | "new" | "alert" | "urgent" | "exclusive" | "developing" | "watch" | "listen"
        | "read" | "more" | "full" | "story" | "details" | "here" | "link" | "live" | "video" | "photos" | "pictures"
        | "analysis" | "opinion" | "interview" | "podcast" | "subscribers" | "latest" | "update" | "updated" | "via"
        | "alerte" | "info" | "infos" | "flash" | "derniere" | "minute" | "exclusif" | "exclu" | "exclusivite"
        | "direct" | "images" | "lire" | "suite" | "ici" | "lien" | "article" | "site" | "abonnes" | "enquete"
        | "click" | "icymi" | "explainer" | "report" | "relire" | "voir" | "ecouter" | "decouvrir" | "actu"
        | "analyse" | "reportage" | "entretien" | "decryptage" | "tribune" | "nouveau" | "maj" | "savoir" | "une"
    )
}

/// Words that may join labels, or the parts of a newspaper's name.
#[rustfmt::skip]
pub fn is_filler(word: &str) -> bool {
    matches!(word,
        "the" | "in" | "on" | "our" | "of" | "and" | "at" | "by" | "par"
        | "a" | "en" | "l" | "le" | "la" | "les" | "d" | "de" | "du" | "des" | "et" | "sur" | "notre" | "nos" | "plus"
    )
}

/// Words that are left out by mistake, or written as a sign, and change nothing.
pub fn is_slight(word: &str) -> bool {
    matches!(word, "the" | "a" | "an" | "of" | "and" | "et" | "le" | "la" | "les" | "l" | "de" | "d")
}

/// Words that, put beside a headline, deny it or report what became of it.
#[rustfmt::skip]
pub fn is_turn(word: &str) -> bool {
    matches!(word,
        "no" | "not" | "never" | "t" | "false" | "fake" | "denied" | "correction" | "corrected" | "clarification"
        | "retracted" | "cancelled" | "canceled" | "postponed" | "suspended" | "resolved" | "lifted" | "ended" | "over"
        | "confirmed" | "official" | "final" | "ft" | "ht" | "time" | "disallowed" | "overturned" | "found" | "again"
        | "non" | "ne" | "n" | "pas" | "jamais" | "faux" | "intox" | "dementi" | "rectificatif" | "erratum"
        | "precision" | "annule" | "annulee" | "annulation" | "reporte" | "reportee" | "suspendu" | "suspendue"
        | "resolu" | "leve" | "levee" | "termine" | "terminee" | "fin" | "fini" | "confirme" | "officiel" | "temps"
        | "but" | "mais" | "refuse" | "retrouve" | "retrouvee" | "encore"
    )
}

/// Words of a feature that comes back every day or every week.
#[rustfmt::skip]
pub fn is_periodic(word: &str) -> bool {
    matches!(word,
        "today" | "todays" | "tonight" | "tomorrow" | "morning" | "evening" | "daily" | "weekly" | "week" | "weekend"
        | "weather" | "forecast" | "horoscope" | "crossword" | "newsletter" | "briefing" | "headlines" | "front"
        | "aujourd" | "demain" | "jour" | "matin" | "matinale" | "soir" | "semaine" | "quotidien" | "quotidienne"
        | "bulletin" | "bonjour" | "bonsoir" | "horoscopes" | "newsletters" | "frontpage" | "roundup" | "recap"
        | "meteo" | "previsions" | "croises" | "sudoku" | "edition" | "traffic" | "trafic"
    )
}

/// Words by which a newsroom speaks of itself or to its readers, as formulas do and headlines seldom.
#[rustfmt::skip]
pub fn is_personal(word: &str) -> bool {
    matches!(word,
        "our" | "we" | "your" | "you" | "join" | "follow" | "subscribe" | "sign"
        | "notre" | "nos" | "nous" | "votre" | "vos" | "vous" | "retrouvez" | "suivez" | "decouvrez"
    )
}

/// Names of the pages that a news site keeps for good.
#[rustfmt::skip]
pub fn is_section(word: &str) -> bool {
    matches!(word,
        "home" | "index" | "news" | "latest" | "sport" | "sports" | "football" | "politics" | "business" | "markets"
        | "world" | "culture" | "opinion" | "letters" | "travel" | "games" | "puzzles" | "quiz" | "cartoon" | "watch"
        | "listen" | "tv" | "radio" | "video" | "videos" | "podcast" | "podcasts" | "paper" | "epaper" | "e" | "app"
        | "subscribe" | "obituaries" | "results" | "lottery" | "tides" | "page"
        | "accueil" | "actu" | "actualites" | "info" | "infos" | "une" | "journal" | "kiosque" | "politique"
        | "economie" | "bourse" | "monde" | "jeux" | "dessin" | "agenda" | "programme" | "abonnement" | "resultats"
        | "loto" | "marees" | "circulation" | "deces" | "mots" | "fleches" | "en" | "fr"
    )
}

/// Words in the address of a page that is rewritten as events unfold.
pub fn is_live(word: &str) -> bool {
    matches!(word, "live" | "liveblog" | "direct" | "directs" | "updates" | "match" | "scores")
}
