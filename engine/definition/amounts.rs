//! Amounts of resources, as people write them and as scripts hold them.

use smallvec::{SmallVec, smallvec};

use crate::files::suggest;
use crate::value::{Key, Map, Text, Value};

pub(super) const MOST_RESOURCES: usize = 64;
const LARGEST_AMOUNT: i64 = 1_000_000_000;
/// Of the parts of one cost that leave a choice.
const MOST_OPEN_PARTS: usize = 8;
const NOTHING: [&str; 8] = ["", "-", "–", "—", "0", "free", "none", "nothing"];

/// A number for each of some resources, in their declared order.
pub(crate) type Counts = SmallVec<[i64; 8]>;

/// A set of those resources, with a bit for each.
pub(crate) type ResourceSet = u64;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Amounts {
    pub counts: Counts,
    /// What a cost leaves to the payer: so many from among these.
    pub open: Vec<(ResourceSet, i64)>,
}

#[derive(Clone, PartialEq)]
enum Token {
    Number(i64),
    Word(String),
    Or,
    And,
}

impl Amounts {
    pub fn none(names: &[Text]) -> Self {
        Self::exactly(smallvec![0; names.len()])
    }

    pub fn exactly(counts: Counts) -> Self {
        Self { counts, open: Vec::new() }
    }

    /// Reads text such as `2 wood, 1 stone`, or a map. The error says what is wrong.
    pub fn read(value: &Value, names: &[Text]) -> Result<Self, String> {
        let mut amounts = Self::none(names);
        match (value, value.as_str(), value.as_map()) {
            (Value::Nothing, ..) => {}
            (Value::Number(number), ..) => amounts.add_text(&number.to_string(), names)?,
            (_, Some(text), _) => amounts.add_text(text, names)?,
            (_, _, Some(map)) => map.try_each(|key, count| match count {
                Value::Number(0) => Ok(()),
                Value::Number(count) => match names.iter().position(|name| name == key) {
                    Some(place) => amounts.add(1 << place, *count),
                    None => amounts.add(set_named(key.as_str().split('/'), names)?, *count),
                },
                other => Err(format!("an amount of `{key}` must be a number, not {}", other.kind())),
            })?,
            _ => return Err(format!("expected amounts, such as \"2 {}\", but got {}", names[0], value.kind())),
        }
        amounts.open.sort_unstable();
        amounts.check_size().map(|()| amounts)
    }

    fn add(&mut self, among: ResourceSet, count: i64) -> Result<(), String> {
        if !among.is_power_of_two() && self.open.iter().all(|(set, _)| *set != among) {
            self.open.push((among, 0));
        }
        if self.open.len() > MOST_OPEN_PARTS {
            return Err(format!("a cost may leave at most {MOST_OPEN_PARTS} different choices"));
        }
        let total = match self.open.iter_mut().find(|(set, _)| *set == among) {
            Some((_, total)) => total,
            None => &mut self.counts[among.trailing_zeros() as usize],
        };
        *total = total.saturating_add(count);
        if count < 0 { Err(format!("an amount cannot be {count}")) } else { Ok(()) }
    }

    pub fn check_size(&self) -> Result<(), String> {
        let mut all = self.counts.iter().chain(self.open.iter().map(|(_, count)| count));
        if all.any(|count| *count > LARGEST_AMOUNT) {
            Err(format!("an amount can be at most {LARGEST_AMOUNT}"))
        } else {
            Ok(())
        }
    }

    fn add_text(&mut self, text: &str, names: &[Text]) -> Result<(), String> {
        let text = text.trim().trim_end_matches('.').to_lowercase();
        if NOTHING.contains(&text.as_str()) {
            return Ok(());
        }
        for part in tokens(&text)?.split(|token| *token == Token::And) {
            // "2 wood 1 stone" and "wood 2 stone 1" need no comma.
            let numbers_lead = matches!(part.first(), Some(Token::Number(_)));
            let terms = part.chunk_by(|token, next| match (token, next) {
                (Token::Word(_), Token::Number(_)) => !numbers_lead,
                (Token::Number(_), Token::Word(_)) => numbers_lead,
                _ => true,
            });
            terms.into_iter().try_for_each(|term| self.add_term(term, names))?;
        }
        Ok(())
    }

    fn add_term(&mut self, term: &[Token], names: &[Text]) -> Result<(), String> {
        let number = |token: &Token| if let Token::Number(number) = token { Some(*number) } else { None };
        let numbers: Vec<i64> = term.iter().filter_map(number).collect();
        if numbers.len() > 1 && numbers.iter().any(|number| *number != 1) {
            return Err("a choice has one number for all its resources, as in `2 wood/stone`".into());
        }
        let word = |token: &Token| if let Token::Word(word) = token { Some(word.clone()) } else { None };
        let name = |tokens: &[Token]| tokens.iter().filter_map(word).collect::<Vec<_>>().join("_");
        let choices: Vec<String> = term.split(|token| *token == Token::Or).map(name).collect();
        let among = match (&choices[..], names) {
            ([only], [_]) if only.is_empty() => 1,
            _ if choices.iter().any(String::is_empty) => {
                return Err(format!("each number needs a resource, as in `2 {}`", names[0]));
            }
            _ => set_named(choices.iter().map(String::as_str), names)?,
        };
        self.add(among, numbers.first().copied().unwrap_or(1))
    }

    /// A resource comes off its own count first, and then off the narrowest choices that it could pay for.
    pub fn discounted(mut self, less: &Self) -> Result<Self, String> {
        if !less.open.is_empty() {
            return Err("a discount cannot leave a choice: ask which with `choose`".into());
        }
        self.open.sort_by_key(|(among, _)| among.count_ones());
        for (resource, mut left) in less.counts.iter().copied().enumerate() {
            let choices = self.open.iter_mut().filter(|(among, _)| among >> resource & 1 == 1);
            for count in [&mut self.counts[resource]].into_iter().chain(choices.map(|(_, count)| count)) {
                let taken = left.min(*count);
                (*count, left) = (*count - taken, left - taken);
            }
        }
        Ok(self)
    }

    /// A map with every resource in it, so that a script can read any. A cost also has `any`.
    pub fn to_value(&self, names: &[Text], is_cost: bool) -> Value {
        let exact = names.iter().cloned().zip(self.counts.iter().copied());
        let has_any = self.open.iter().any(|(set, _)| *set == all_of(names));
        let no_any = (is_cost && !has_any).then(|| (Key::Any.word().into(), 0));
        let open = self.open.iter().map(|(set, count)| (set_name(*set, names).into(), *count));
        let counts = exact.chain(no_any).chain(open);
        let mut map: Map = counts.map(|(name, count): (Text, i64)| (name, Value::Number(count))).collect();
        map.is_amounts = true;
        map.into()
    }

    /// `2 wood, 1 stone`; empty for nothing.
    pub fn words(&self, names: &[Text]) -> String {
        let exact = self.counts.iter().enumerate().map(|(place, count)| (1 << place, *count));
        let parts = exact.chain(self.open.iter().copied()).filter(|(_, count)| *count != 0);
        let words = parts.map(|(set, count)| format!("{count} {}", set_name(set, names).replace('_', " ")));
        words.collect::<Vec<_>>().join(", ")
    }
}

fn all_of(names: &[Text]) -> ResourceSet {
    ResourceSet::MAX >> (MOST_RESOURCES - names.len())
}

fn set_name(set: ResourceSet, names: &[Text]) -> String {
    if set == all_of(names) && names.len() > 1 {
        return Key::Any.word().as_str().into();
    }
    let members = names.iter().enumerate().filter(|(place, _)| set >> place & 1 == 1);
    members.map(|(_, name)| name.as_str()).collect::<Vec<_>>().join("/")
}

fn set_named<'a>(mut choices: impl Iterator<Item = &'a str>, names: &[Text]) -> Result<ResourceSet, String> {
    choices.try_fold(0, |set, written| {
        let place_of = |word: &str| names.iter().position(|name| name.as_str().to_lowercase() == word);
        let by_ending = |(plural, singular)| place_of(&format!("{}{singular}", written.strip_suffix(plural)?));
        let singular = || [("s", ""), ("es", ""), ("ies", "y")].into_iter().find_map(by_ending);
        match place_of(written).or_else(singular).or_else(|| place_of(&format!("{written}s"))) {
            Some(place) => Ok(set | 1 << place),
            None if written == Key::Any.word().as_str() => Ok(all_of(names)),
            None => {
                Err(format!("there is no resource `{written}`: {}", suggest(written, names.iter().map(Text::as_str))))
            }
        }
    })
}

fn tokens(text: &str) -> Result<Vec<Token>, String> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let goes_on = |letter: char| match first {
            '0'..='9' => letter.is_ascii_digit(),
            _ => first.is_alphabetic() && (letter.is_alphabetic() || letter == '_'),
        };
        let length = rest.find(|letter| !goes_on(letter)).unwrap_or(rest.len()).max(first.len_utf8());
        let (written, after) = rest.split_at(length);
        tokens.extend(match written {
            "," | ";" | "+" | "&" | "\n" | "and" => Some(Token::And),
            "/" | "or" => Some(Token::Or),
            "a" | "an" if after.starts_with(' ') && !matches!(tokens.last(), Some(Token::Number(_))) => {
                Some(Token::Number(1))
            }
            "x" | "×" | "*" | ":" | "=" | "of" => None,
            _ if first.is_whitespace() => None,
            _ if first.is_ascii_digit() => Some(Token::Number(written.parse().unwrap_or(i64::MAX))),
            _ if first.is_alphabetic() => Some(Token::Word(written.to_owned())),
            _ => return Err(format!("`{written}` has no place in amounts, which are whole numbers above 0")),
        });
        rest = after;
    }
    Ok(tokens)
}
