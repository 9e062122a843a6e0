//! Where each thing is named, in TOML, sheets and scripts.

mod data;
mod gathering;
mod scripts;

use super::analysis::Analysis;
use super::things::{Sort, Thing};
use crate::files::SourceSpan;
use gathering::{Gathering, Sought};
pub(super) use gathering::{Mention, Purpose};

impl Analysis {
    /// A name may stand for several things, as a property does whose holder is not known.
    pub fn mentions_at(&self, file: usize, offset: usize) -> Vec<Mention> {
        let mut found = self.gather(Sought::At { file, offset });
        // Of two words that touch at the cursor, the later; of two that nest, the inner.
        let rank = |mention: &Mention| (mention.span.end == offset, mention.span.end - mention.span.start);
        let best = found.iter().map(rank).min();
        found.retain(|mention| Some(rank(mention)) == best);
        found
    }

    /// In the order of the files.
    pub fn references(&self, thing: &Thing) -> Vec<Mention> {
        let mut found = self.gather(Sought::Called(thing.name()));
        found.retain(|mention| mention.thing == *thing && mention.purpose != Purpose::Perhaps);
        found.sort_by_key(|mention| mention.span);
        found
    }

    pub fn definitions(&self, mention: &Mention) -> Vec<SourceSpan> {
        if let Purpose::Calls(function) = mention.purpose {
            return vec![function];
        }
        let defining = self.references(&mention.thing).into_iter().filter(|other| other.purpose == Purpose::Defines);
        let mut spans: Vec<SourceSpan> = defining.map(|other| other.span).collect();
        match &mention.thing {
            // Every cell may have these, or the board may have made them.
            Thing::Named(sort @ (Sort::Cell | Sort::Link | Sort::CellField), name) => {
                spans.extend(self.has(*sort, name).then_some(self.game().boards.key));
                spans.truncate(1);
            }
            Thing::Named(Sort::Library, name) => {
                spans.extend(self.sources.named(&format!("rules/{name}.rhai")).map(|file| SourceSpan::new(file, 0..0)));
            }
            _ => {}
        }
        spans
    }

    fn gather(&self, sought: Sought) -> Vec<Mention> {
        let mut gathering = Gathering::new(self, sought);
        data::gather(&mut gathering);
        scripts::gather(&mut gathering);
        gathering.found
    }
}
