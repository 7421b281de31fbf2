//! Round trips: whatever a correct writer puts in a feed, a page, a picture, OPML or CSV, the readers give back.

use chrono::{DateTime, FixedOffset};
use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, ImageEncoder};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quick_xml::escape::escape;
use semel_domain::Timestamp;
use semel_sources::feed::{self, Entry};
use semel_sources::image::{Description, Format, describe};
use semel_sources::{opml, page, table};
use serde_json::json;

/// One line, with the signs that mean something in XML, HTML or JSON.
const LINE: &str = r#"[A-Z]( ?(Lyon|l’été|日本|🔴|R&D|1 < 2|>|"|'|\\|;|=|]]>|-->)){0,6}"#;
const LINK: &str = r"https://news\.example/[a-z]{0,4}(\?p=7&(copy|amp|lt)=1)?(#top)?";

/// Between 1971 and 2069, in a zone of whole quarters of an hour.
fn date() -> impl Strategy<Value = DateTime<FixedOffset>> {
    (31_536_000..3_124_000_000i64, -48..57).prop_map(|(seconds, quarters)| {
        DateTime::from_timestamp(seconds, 0).unwrap().with_timezone(&FixedOffset::east_opt(quarters * 900).unwrap())
    })
}

/// Its id, link, title and date.
type Item = (String, String, String, DateTime<FixedOffset>);

fn items() -> impl Strategy<Value = Vec<Item>> {
    prop::collection::vec((LINE, LINK, LINE, date()), 1..4)
}

/// As RSS, Atom and JSON Feed.
fn written(items: &[Item]) -> [String; 3] {
    let escaped = || items.iter().map(|(id, link, title, date)| (escape(id), escape(link), escape(title), date));
    let rss: String = escaped()
        .map(|(id, link, title, date)| {
            let date = date.to_rfc2822();
            format!("<item><guid isPermaLink='false'>{id}</guid><link>{link}</link><title>{title}</title><pubDate>{date}</pubDate></item>")
        })
        .collect();
    let atom: String = escaped()
        .map(|(id, link, title, date)| {
            let date = date.to_rfc3339();
            format!(
                "<entry><id>{id}</id><link href='{link}'/><title>{title}</title><published>{date}</published></entry>"
            )
        })
        .collect();
    let item = |(id, url, title, date): &Item| json!({ "id": id, "url": url, "title": title, "date_published": date.to_rfc3339() });
    [
        format!("<rss version='2.0'><channel>{rss}</channel></rss>"),
        format!("<feed xmlns='http://www.w3.org/2005/Atom'>{atom}</feed>"),
        json!({ "version": "https://jsonfeed.org/version/1.1", "items": items.iter().map(item).collect::<Vec<_>>() })
            .to_string(),
    ]
}

fn entries(document: &[u8]) -> Result<Vec<Entry>, String> {
    feed::parse(document, None, None).map(|feed| feed.entries).map_err(|error| error.to_string())
}

pub fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_dialect_gives_back_the_entries_that_were_written(items in items()) {
        let entry = |(id, link, title, date): Item| Entry {
            id: Some(id),
            link: Some(link),
            title: Some(title),
            published: Some(date.to_utc().into()),
            ..Entry::default()
        };
        for document in written(&items) {
            prop_assert_eq!(entries(document.as_bytes()), Ok(items.iter().cloned().map(entry).collect()), "{}", document);
        }
    }

    #[test]
    fn a_feed_that_is_cut_short_is_never_a_shorter_feed(items in items(), cut: prop::sample::Index) {
        for document in written(&items) {
            let start = &document.as_bytes()[..cut.index(document.len())];
            prop_assert!(entries(start).is_err(), "{}", String::from_utf8_lossy(start));
        }
    }

    #[test]
    fn a_date_is_the_same_instant_however_it_is_spelt(
        date in date(),
        day in "(%a, |%A, )?(%d %b %Y|%-d %B %Y|%d %b %y|%B %-d, %Y|%Y-%m-%d|%Y/%m/%d)",
        time in " (%H:%M:%S|%-H:%M:%S|%I:%M:%S %p) (%z|%:z|GMT%z)",
    ) {
        let spelt = date.format(&format!("{day}{time}")).to_string();
        let document = format!("<rss><channel><item><title>A</title><pubDate>{spelt}</pubDate></item></channel></rss>");
        let published = entries(document.as_bytes()).unwrap()[0].published;
        prop_assert_eq!(published, Some(Timestamp::from(date.to_utc())), "{}", spelt);
    }

    #[test]
    fn a_list_gives_back_its_feeds_from_any_depth(feeds in prop::collection::vec((LINK, LINE, 0..3usize, "['\"]"), 0..6)) {
        let outline = |(url, title, depth, quote): &(String, String, usize, String)| {
            let outline = format!("<outline text={quote}{}{quote} xmlUrl={quote}{}{quote}/>", escape(title), escape(url));
            ["<outline text='Folder'>".repeat(*depth), outline, "</outline>".repeat(*depth)].concat()
        };
        let document = format!("<opml><body>{}</body></opml>", feeds.iter().map(outline).collect::<String>());
        let expected: Vec<_> = feeds.into_iter().map(|(url, title, ..)| opml::Outline { url, title: Some(title) }).collect();
        prop_assert_eq!(opml::parse(document.as_bytes()).unwrap(), expected);
    }

    #[test]
    fn a_table_gives_back_its_cells_and_their_lines(
        rows in prop::collection::vec(prop::collection::vec("[aé7\",;]([a ,;\t\"\n]{0,5}[aé7\",;])?", 2), 1..6),
        separator in "[,;\t]",
        ending in "\n|\r\n|\r",
        quotes_all: bool,
    ) {
        let cell = |cell: &String| match quotes_all || cell.contains([',', ';', '\t', '"', '\n']) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.clone(),
        };
        let (mut file, mut expected) = (String::new(), Vec::new());
        for cells in [vec!["old".to_owned(), "new".to_owned()]].into_iter().chain(rows) {
            let line = 1 + file.matches('\n').count() as u64;
            file += &(cells.iter().map(cell).collect::<Vec<_>>().join(&separator) + "\n");
            expected.push(table::Row { line, cells });
        }
        prop_assert_eq!(table::parse(file.replace('\n', &ending).as_bytes()).unwrap(), expected, "{}", file);
    }

    #[test]
    fn a_summary_is_the_visible_words_up_to_a_whole_one(word in "[a-zé]{2,12}", count in 1..50usize, gap in " |<br/>|<style>p</style>") {
        let (html, whole) = (format!("<b>A</b>{word}{gap}").repeat(count), format!("A{word} ").repeat(count));
        for inside in [escape(&html).into_owned(), format!("<![CDATA[{html}]]>"), html] {
            let document = format!("<rss><channel><item><title>A</title><description>{inside}</description></item></channel></rss>");
            let summary = entries(document.as_bytes()).unwrap().remove(0).summary.unwrap();
            prop_assert!(whole.starts_with(&(summary.replace('…', "") + " ")) && summary.chars().count() <= 301, "{}", summary);
            prop_assert_eq!(summary == whole.trim_end(), whole.trim_end().chars().count() <= 300);
        }
    }

    #[test]
    fn a_page_gives_back_its_claims_in_any_order_and_encoding(title in LINE, link in LINK, label in "utf-8|latin1|koi8-r", turn in 0..4usize) {
        let mut tags = [
            format!("<meta charset={label}>"),
            format!("<meta property='og:title' content='{}'>", escape(&title)),
            "<title>Site</title><!-- <link rel=canonical href=/old> -->".to_owned(),
            format!("<LINK href=\"{}\" rel=Canonical>", escape(&link)),
        ];
        tags.rotate_left(turn);
        let bytes = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(&tags.concat()).0.into_owned();
        let expected = page::Page { title: Some(title), canonical: Some(link), ..page::Page::default() };
        prop_assert_eq!(page::parse(&bytes, None, None), expected);
    }

    /// EXIF's orientations from 5 up lay a picture on its side.
    #[test]
    fn a_header_gives_the_upright_size(width in 1..17u32, height in 1..17u32, orientation in 1..9u8) {
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new(&mut file);
        let field: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        encoder.set_exif_metadata([field, &[orientation, 0, 0, 0, 0, 0, 0]].concat()).unwrap();
        encoder.encode_image(&GrayImage::new(width, height)).unwrap();
        let (width, height) = if orientation < 5 { (width, height) } else { (height, width) };
        prop_assert_eq!(describe(&file).unwrap(), Description { format: Format::Jpeg, width, height, rotated: orientation > 1 });
    }
}
