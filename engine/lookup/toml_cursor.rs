//! Where in a TOML file the cursor stands, from the tokens before it.

use toml_parser::Source;
use toml_parser::lexer::{Token, TokenKind};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Writing {
    Heading,
    #[default]
    Key,
    Value,
    /// A comment, or what follows a heading.
    Nothing,
}

/// A list or an inline table that has not been closed.
struct Nest {
    closer: char,
    keys: Vec<String>,
}

#[derive(Default)]
pub(super) struct TomlCursor {
    pub writing: Writing,
    /// Those that open the string that it is in, if it is in one.
    pub quotes: &'static str,
    /// Where the word, or the inside of the string, starts.
    pub start: usize,
    /// Where each heading and each `key = value` outside any brackets starts.
    pub entries: Vec<usize>,
    heading: Vec<String>,
    nests: Vec<Nest>,
    keys: Vec<String>,
}

impl TomlCursor {
    pub fn after(text: &str) -> Self {
        // The last token is then whatever a letter typed here would be part of.
        let text = format!("{text}x");
        let tokens: Vec<Token> = Source::new(&text).lex().filter(|token| token.kind() != TokenKind::Eof).collect();
        let (mut cursor, mut is_new_line) = (Self::default(), true);
        for (place, token) in tokens.iter().enumerate() {
            let start = token.span().start();
            let is_blank = matches!(token.kind(), TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment);
            if is_new_line && !is_blank {
                cursor.start_line(start, text[..start].ends_with('\n') && starts_entry(&text, &tokens[place..]));
            }
            is_new_line = token.kind() == TokenKind::Newline || is_new_line && is_blank;
            if place + 1 < tokens.len() {
                cursor.pass(token.kind(), &text[start..token.span().end()]);
            } else {
                cursor.stop_in(token);
            }
        }
        cursor
    }

    /// The keys from the top of the file to the table or the value that is being written.
    pub fn path(&self) -> Vec<&str> {
        let heading = self.heading.iter().filter(|_| self.writing != Writing::Heading);
        heading.chain(self.nests.iter().flat_map(|nest| &nest.keys)).chain(&self.keys).map(String::as_str).collect()
    }

    /// The quotes and brackets that would end it here.
    pub fn closers(&self) -> String {
        self.quotes.chars().chain(self.nests.iter().rev().map(|nest| nest.closer)).collect()
    }

    fn start_line(&mut self, start: usize, is_surely_entry: bool) {
        // So that one bracket that was left open does not spoil the rest of the file.
        if is_surely_entry {
            self.nests.clear();
        }
        if self.nests.is_empty() {
            self.entries.push(start);
            (self.writing, self.keys) = (Writing::Key, Vec::new());
        }
    }

    fn pass(&mut self, kind: TokenKind, text: &str) {
        let is_at_entry = self.writing == Writing::Key && self.nests.is_empty() && self.keys.is_empty();
        match (kind, self.writing) {
            (TokenKind::LeftSquareBracket, _) if is_at_entry => self.writing = Writing::Heading,
            (TokenKind::RightSquareBracket | TokenKind::Newline, Writing::Heading) => {
                (self.heading, self.writing) = (std::mem::take(&mut self.keys), Writing::Nothing);
            }
            (TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString, Writing::Heading | Writing::Key) => {
                let key =
                    text.strip_prefix(['"', '\'']).map_or(text, |key| key.strip_suffix(['"', '\'']).unwrap_or(key));
                self.keys.push(key.replace("\\\"", "\""));
            }
            (_, Writing::Heading | Writing::Nothing) => {}
            (TokenKind::LeftSquareBracket, _) => self.open(']', Writing::Value),
            (TokenKind::LeftCurlyBracket, _) => self.open('}', Writing::Key),
            (TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket, _) => {
                self.keys = self.nests.pop().map(|nest| nest.keys).unwrap_or_default();
                self.writing = Writing::Value;
            }
            (TokenKind::Equals, _) => self.writing = Writing::Value,
            (TokenKind::Comma, _) => {
                let is_in_table = self.nests.last().is_some_and(|nest| nest.closer == '}');
                (self.writing, self.keys) = (if is_in_table { Writing::Key } else { Writing::Value }, Vec::new());
            }
            _ => {}
        }
    }

    fn open(&mut self, closer: char, writing: Writing) {
        self.nests.push(Nest { closer, keys: std::mem::take(&mut self.keys) });
        self.writing = writing;
    }

    fn stop_in(&mut self, token: &Token) {
        self.quotes = match token.kind() {
            TokenKind::BasicString => "\"",
            TokenKind::LiteralString => "'",
            TokenKind::MlBasicString => "\"\"\"",
            TokenKind::MlLiteralString => "'''",
            _ => "",
        };
        self.start = token.span().start() + self.quotes.len();
        if token.kind() == TokenKind::Comment {
            self.writing = Writing::Nothing;
        }
    }
}

/// Whether a line is a heading or `key =`, and so no item of a list.
fn starts_entry(text: &str, line: &[Token]) -> bool {
    use TokenKind::{Atom, BasicString, Dot, Equals, LeftSquareBracket, LiteralString, Whitespace};
    if line[0].kind() == LeftSquareBracket {
        let first = line.iter().take(3).find(|token| token.kind() != LeftSquareBracket);
        let word = first.map_or("", |token| &text[token.span().start()..token.span().end()]);
        return word.starts_with(char::is_alphabetic) && word != "true" && word != "false";
    }
    let mut kinds = line.iter().map(Token::kind);
    kinds.find(|kind| !matches!(kind, Atom | BasicString | LiteralString | Dot | Whitespace)) == Some(Equals)
}
