//! A feed's XML as a tree. What cannot lose an entry is forgiven: a server's warnings around the document, HTML
//! entities, a bare `&`, an undeclared prefix. A tag left open is not.

use encoding_rs::Encoding;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::ResolveResult;
use quick_xml::{NsReader, Reader};

use crate::{Error, html};

const MAX_DEPTH: usize = 100;
const MAX_ELEMENTS: usize = 500_000;
const ROOTS: &[&str] = &["rss", "rdf:rdf", "feed"];

/// A feed may bind these to any prefix; elements are named with the usual one.
const NAMESPACES: &[(&str, &str)] = &[
    ("http://purl.org/rss/1.0/", ""),
    ("http://www.w3.org/2005/Atom", "atom"),
    ("http://www.w3.org/1999/02/22-rdf-syntax-ns#", "rdf"),
    ("http://purl.org/dc/elements/1.1/", "dc"),
    ("http://purl.org/rss/1.0/modules/content/", "content"),
    ("http://search.yahoo.com/mrss/", "media"),
];

pub(super) struct Element<'a> {
    /// In lower case. Those of the feed's own format have no prefix.
    pub name: String,
    pub children: Vec<Element<'a>>,
    /// Everything between the two tags, as written.
    pub markup: &'a str,
    tag: BytesStart<'a>,
    escaped_text: String,
}

impl Element<'_> {
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The text directly inside this element.
    pub fn text(&self) -> String {
        html::decode_entities(&self.escaped_text)
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = self.tag.html_attributes();
        let found = attributes.with_checks(false).flatten().find(|found| found.key.0.eq_ignore_ascii_case(name))?;
        Some(html::decode_entities(&found.value))
    }
}

/// The encoding named by the XML declaration. One that can be read as ASCII cannot be UTF-16, whatever it says.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
    let Ok(Event::Decl(declaration)) = Reader::from_str(&start[start.find("<?xml")?..]).read_event() else {
        return None;
    };
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

/// The root element of the feed in `source`.
pub(super) fn parse(source: &str) -> Result<Element<'_>, Error> {
    let mut reader = NsReader::from_str(source);
    let config = reader.config_mut();
    config.expand_empty_elements = true;
    config.allow_dangling_amp = true;
    // End tags are matched below, and only inside the root.
    config.check_end_names = false;
    config.allow_unmatched_ends = true;

    let broken = |offset: usize, cause: String| Error::Malformed {
        line: 1 + source.bytes().take(offset).filter(|byte| *byte == b'\n').count(),
        cause,
    };
    // Each open element, with the offset where its content starts.
    let mut open: Vec<(Element, usize)> = Vec::new();
    let mut elements = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| broken(start, error.to_string()))?;
        let span = start..reader.buffer_position() as usize;
        match (event, open.last_mut()) {
            (Event::DocType(doctype), _) if doctype.contains("<!ENTITY") => return Err(Error::DeclaresEntities),
            (Event::DocType(doctype), None) if doctype.to_lowercase().starts_with("html") => {
                return Err(Error::WebPage);
            }
            (Event::Start(tag), _) => {
                let name = name(&reader, &tag, open.first().is_none_or(|(root, _)| root.name == "feed"));
                if open.is_empty() && name == "html" {
                    return Err(Error::WebPage);
                }
                elements += 1;
                if elements > MAX_ELEMENTS {
                    return Err(Error::TooMany { limit: MAX_ELEMENTS, what: "elements" });
                }
                if open.len() >= MAX_DEPTH {
                    return Err(Error::TooMany { limit: MAX_DEPTH, what: "levels of nesting" });
                }
                if !open.is_empty() || ROOTS.contains(&name.as_str()) {
                    let element = Element { name, children: Vec::new(), markup: "", tag, escaped_text: String::new() };
                    open.push((element, span.end));
                }
            }
            (Event::End(end), _) => {
                let Some((mut element, content)) = open.pop() else { continue };
                if !end.name().0.eq_ignore_ascii_case(element.tag.name().0) {
                    return Err(broken(content, format!("<{:.40}> is never closed", element.tag.name().0)));
                }
                element.markup = source.get(content..span.start).unwrap_or_default();
                match open.last_mut() {
                    Some((parent, _)) => parent.children.push(element),
                    None => return Ok(element),
                }
            }
            (Event::Text(text), Some((element, _))) => element.escaped_text.push_str(&text),
            (Event::GeneralRef(entity), Some((element, _))) => element.escaped_text.extend(["&", &entity, ";"]),
            (Event::CData(data), Some((element, _))) => element.escaped_text.push_str(&data.replace('&', "&amp;")),
            (Event::Eof, Some((element, _))) => {
                return Err(broken(start, format!("it is cut short inside <{:.40}>", element.tag.name().0)));
            }
            (Event::Eof, None) => return Err(Error::NotAFeed),
            _ => {}
        }
    }
}

fn name(reader: &NsReader<&[u8]>, tag: &BytesStart, in_atom: bool) -> String {
    let (namespace, local) = reader.resolver().resolve_element(tag.name());
    let local = local.into_inner().to_ascii_lowercase();
    match NAMESPACES.iter().find(|(uri, _)| matches!(namespace, ResolveResult::Bound(bound) if bound.0 == *uri)) {
        Some((_, "")) => local,
        // Some RSS feeds make Atom their default namespace by mistake.
        Some((_, "atom")) if in_atom || tag.name().prefix().is_none() => local,
        Some((_, prefix)) => format!("{prefix}:{local}"),
        None => tag.name().0.to_ascii_lowercase(),
    }
}
