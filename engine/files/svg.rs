//! An SVG's size, and what in it a browser will leave out.
//!
//! Nothing here keeps anybody safe. That rests on showing an SVG only as an image, in which a browser runs no script and
//! loads nothing.

use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};

use super::pictures::{Flaw, Inspected};

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// What browsers give one that has no size.
const USUAL_SIZE: [f64; 2] = [300.0, 150.0];

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Omission {
    Script,
    /// With the address of the first.
    OtherFile(String),
}

pub(super) fn inspect(file: impl BufRead) -> Result<Inspected, Flaw> {
    let mut xml = quick_xml::Reader::from_reader(file);
    let (mut size, mut omissions, mut depth, mut buffer) = (None, Vec::new(), 0, Vec::new());
    loop {
        buffer.clear();
        let event = match xml.read_event_into(&mut buffer) {
            Ok(event) => event,
            Err(error) => return Err(size.map_or(Flaw::NoPicture, |_| Flaw::BrokenSvg(error.to_string()))),
        };
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        match event {
            Event::Start(element) | Event::Empty(element) => {
                if size.is_none() {
                    size = Some(size_of(&element)?);
                }
                let is_new = |found: &Omission| {
                    omissions.iter().all(|earlier| std::mem::discriminant(earlier) != std::mem::discriminant(found))
                };
                omissions.extend(omission_in(&element).filter(is_new));
            }
            Event::Eof if depth > 0 => return Err(Flaw::BrokenSvg("it stops before its end".into())),
            Event::Eof => {
                return Ok(Inspected { media_type: "image/svg+xml", size: size.ok_or(Flaw::NoPicture)?, omissions });
            }
            _ => {}
        }
    }
}

/// Each one's name without its prefix, and its value.
fn attributes<'e>(element: &'e BytesStart) -> impl Iterator<Item = (String, String)> + 'e {
    element.attributes().flatten().map(|each| (each.key.local_name().as_ref().to_owned(), each.value.into_owned()))
}

fn size_of(root: &BytesStart) -> Result<[f64; 2], Flaw> {
    if root.local_name().as_ref() != "svg" {
        return Err(Flaw::NoPicture);
    }
    // Older drawing programs give the namespace as an entity.
    if !attributes(root).any(|(name, value)| value == NAMESPACE || name == "xmlns" && value.starts_with('&')) {
        return Err(Flaw::BrokenSvg(format!("its first tag lacks xmlns=\"{NAMESPACE}\"")));
    }
    let numbers = |wanted: &str| -> Vec<f64> {
        let text = attributes(root).find(|(name, _)| name == wanted).map(|(_, value)| value).unwrap_or_default();
        text.split([' ', ',']).filter_map(|word| word.trim_end_matches(char::is_alphabetic).parse().ok()).collect()
    };
    Ok(match (&numbers("viewBox")[..], &numbers("width")[..], &numbers("height")[..]) {
        (&[_, _, width, height], ..) | (_, &[width], &[height]) if width > 0.0 && height > 0.0 => [width, height],
        _ => USUAL_SIZE,
    })
}

fn omission_in(element: &BytesStart) -> Option<Omission> {
    let tag = element.local_name();
    if tag.as_ref() == "script" || attributes(element).any(|(name, _)| name.starts_with("on")) {
        return Some(Omission::Script);
    }
    let is_elsewhere =
        |address: &str| !address.is_empty() && !address.starts_with('#') && !address.starts_with("data:");
    let loaded = attributes(element).find(|(name, value)| name == "href" && tag.as_ref() != "a" && is_elsewhere(value));
    loaded.map(|(_, address)| Omission::OtherFile(address))
}
