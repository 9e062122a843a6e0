//! Short texts from a game's files, kept once for the life of the process, so that they copy and compare as pointers.

use std::fmt;
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

/// Longer text is not worth keeping for ever.
pub(super) const LONGEST_WORD: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Word(&'static Interned);

struct Interned {
    text: &'static str,
    fingerprint: u64,
    number: usize,
    key: Option<Key>,
}

macro_rules! keys {
    ($($name:ident = $text:literal),* $(,)?) => {
        /// The words that the engine itself looks for in maps, or puts there.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Key { $($name),* }

        const KEYS: &[(Key, &str)] = &[$((Key::$name, $text)),*];
    };
}

keys! {
    Blank = "", About = "about", Action = "action", Add = "add", AlwaysAsk = "always_ask", Announce = "announce",
    At = "at", AtLeast = "at_least", AtMost = "at_most", Cancelled = "cancelled", Choices = "choices", Chosen = "chosen",
    Context = "context", Forbidden = "forbidden", Id = "id", Label = "label", Lasts = "lasts", Layer = "layer",
    Luck = "luck", Multiply = "multiply", Name = "name", Pass = "pass", Ready = "ready", Risks = "risks", Set = "set",
    SkipIfForced = "skip_if_forced", Target = "target", Topic = "topic", UntilLeaves = "until_leaves", Uses = "uses",
    Value = "value", Verb = "verb", Total = "total", Faces = "faces", Result = "result", Meaning = "meaning",
    DefaultAnswer = "default_answer", Seconds = "seconds", Any = "any", From = "from", To = "to", Piece = "piece",
    Cost = "cost", Cells = "cells", Crossing = "crossing", Avoid = "avoid", StopAt = "stop_at", OneStep = "one_step",
    PassOnly = "pass_only", Turns = "turns", Confirm = "confirm",
}

static WORDS: LazyLock<Mutex<FxHashMap<&'static str, Word>>> = LazyLock::new(Mutex::default);
static KEY_WORDS: LazyLock<[Word; KEYS.len()]> = LazyLock::new(|| std::array::from_fn(|key| Word::new(KEYS[key].1)));

pub(super) fn fingerprint(letters: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(letters)
}

impl Key {
    pub fn named(text: &str) -> Option<Self> {
        KEYS.iter().find(|(_, name)| *name == text).map(|(key, _)| *key)
    }

    #[inline]
    pub fn word(self) -> Word {
        KEY_WORDS[self as usize]
    }
}

impl Word {
    /// Only for loading: it takes a lock, and the word is never freed.
    pub fn new(text: &str) -> Self {
        let mut words = WORDS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(word) = words.get(text) {
            return *word;
        }
        let text = String::leak(text.to_owned());
        let entry =
            Interned { text, fingerprint: fingerprint(text.as_bytes()), number: words.len(), key: Key::named(text) };
        let word = Self(Box::leak(entry.into()));
        words.insert(word.as_str(), word);
        word
    }

    #[inline(always)]
    pub fn as_str(self) -> &'static str {
        self.0.text
    }

    #[inline]
    pub fn to_name(self) -> SmolStr {
        SmolStr::new_static(self.0.text)
    }

    /// Words are numbered as they are first met, so a number must never decide anything in a game.
    #[inline(always)]
    pub fn number(self) -> usize {
        self.0.number
    }

    #[inline(always)]
    pub fn key(self) -> Option<Key> {
        self.0.key
    }

    #[inline(always)]
    pub(super) fn fingerprint(self) -> u64 {
        self.0.fingerprint
    }
}

impl PartialEq for Word {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Word {}

impl std::hash::Hash for Word {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.fingerprint);
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
