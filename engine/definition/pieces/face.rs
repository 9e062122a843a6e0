//! How a counter's numbers are printed, as in `{attack}-{defence}-{move}`.

use super::super::fields::{Fields, Filled};
use crate::files::{Data, DataNode, DataReader, suggest};

pub(super) struct FacePattern {
    /// Each field's place, and the text before it.
    parts: Vec<(String, usize)>,
    ending: String,
}

/// Without spaces, and with one kind of dash.
fn plainly(text: &str) -> String {
    text.replace(char::is_whitespace, "").replace(['–', '—', '−'], "-")
}

impl FacePattern {
    pub fn read(reader: &DataReader, node: &DataNode, fields: &Fields) -> Option<Self> {
        let (mut parts, mut rest) = (Vec::new(), reader.text(node)?);
        while let Some((before, (name, after))) =
            rest.split_once('{').and_then(|(before, inside)| Some((before, inside.split_once('}')?)))
        {
            let unknown = || format!("there is no piece field `{name}`");
            let field = fields
                .get_index_of(name)
                .or_else(|| reader.error(node.span, unknown(), suggest(name, fields.keys())))?;
            parts.push((before.to_owned(), field));
            rest = after;
        }
        Some(Self { parts, ending: rest.to_owned() })
    }

    pub fn has(&self, field: usize) -> bool {
        self.parts.iter().any(|(_, own)| *own == field)
    }

    /// Empty if all its fields are blank.
    pub fn print(&self, filled: &Filled) -> String {
        if self.parts.iter().all(|(_, field)| filled.values[*field].is_nothing()) {
            return String::new();
        }
        let part = |(before, field): &(String, usize)| match filled.shown(*field) {
            value if value.is_nothing() => before.clone(),
            value => format!("{before}{}", value.plain()),
        };
        self.parts.iter().map(part).chain([self.ending.clone()]).collect()
    }

    /// The fields that a printed face gives, as a table.
    pub fn fields_in(&self, reader: &DataReader, face: &DataNode, fields: &Fields) -> Option<DataNode> {
        let written = reader.word(face)?;
        let name = |field: usize| fields.get_index(field).map_or("", |(name, _)| name);
        let Some(values) = self.split(&written) else {
            let pattern: String =
                self.parts.iter().map(|(before, field)| format!("{before}{}", name(*field))).collect();
            let message = format!("`{written}` is not a face of this kind of piece");
            return reader.error(face.span, message, format!("write it as {pattern}{}", self.ending));
        };
        let entry = |((_, field), value): (&(String, usize), String)| {
            (name(*field).to_owned(), DataNode::new(Data::Loose(value), face.span))
        };
        Some(DataNode::new(Data::Table(self.parts.iter().zip(values).map(entry).collect()), face.span))
    }

    /// Where only a space stands between two fields, the face must have one too.
    fn split(&self, written: &str) -> Option<Vec<String>> {
        let is_spaced = self.parts.iter().skip(1).any(|(before, _)| before.trim().is_empty());
        let tidy = |text: &str| {
            if is_spaced { text.split(' ').map(plainly).collect::<Vec<_>>().join(" ") } else { plainly(text) }
        };
        let (written, (opening, _)) = (tidy(written), self.parts.first()?);
        let mut rest = written.strip_prefix(&tidy(opening))?.strip_suffix(&tidy(&self.ending))?;
        let mut values = Vec::new();
        for (before, _) in &self.parts[1..] {
            let (value, after) =
                if before.is_empty() { rest.split_at_checked(1)? } else { rest.split_once(&tidy(before))? };
            values.push(value.to_owned());
            rest = after;
        }
        // What is left has too many parts if it has the last joint in it again, other than as a minus sign.
        let joint = self.parts[1..].last().map(|(before, _)| tidy(before)).filter(|joint| !joint.is_empty());
        if joint.is_some_and(|joint| rest.trim_start_matches('-').contains(&joint)) {
            return None;
        }
        values.push(rest.to_owned());
        values.iter().all(|value| !value.is_empty()).then_some(values)
    }
}
