//! Where in a script the cursor stands, from the tokens before it.

use super::lines::{is_word_letter, line_starts};

/// Longest first.
const SIGNS: [&str; 7] = ["#{", "==", "!=", "..", "::", "||", "=>"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Amid {
    Code,
    /// Between double quotes.
    Text,
    /// A comment, the words of a template, or the parameters of a closure.
    Prose,
}

/// A bracket that has not been closed.
#[derive(Default)]
pub(super) struct Bracket<'t> {
    /// `(`, `[`, `{`, `#{`, `${`, `|` or a backtick; nothing for the script as a whole.
    pub sign: &'t str,
    /// The token before it: for a call, the function's name.
    pub after: &'t str,
    pub is_after_dot: bool,
    /// For each item so far, the last text in quotes that it has.
    pub texts: Vec<&'t str>,
    /// How many of `if`, `while`, `for` and `switch` within it still wait for their `{`.
    blocks_owed: usize,
}

pub(super) struct ScriptCursor<'t> {
    pub amid: Amid,
    /// The part of a word, or of a text, that has been typed.
    pub typed: &'t str,
    tokens: Vec<&'t str>,
    brackets: Vec<Bracket<'t>>,
}

impl<'t> ScriptCursor<'t> {
    pub fn after(script: &'t str) -> Self {
        let whole = Bracket { texts: vec![""], ..Bracket::default() };
        let mut cursor = Self { amid: Amid::Code, typed: "", tokens: Vec::new(), brackets: vec![whole] };
        let mut rest = script;
        while !rest.is_empty() {
            let length = if cursor.inner().sign == "`" { cursor.pass_template(rest) } else { cursor.pass_code(rest) };
            rest = &rest[length..];
        }
        if ["`", "|"].contains(&cursor.inner().sign) {
            cursor.amid = Amid::Prose;
        }
        cursor
    }

    /// The token that is so many before what is being typed, from 1.
    pub fn before(&self, back: usize) -> &'t str {
        self.tokens.len().checked_sub(back).map_or("", |place| self.tokens[place])
    }

    /// Those that are open, innermost first.
    pub fn brackets(&self) -> impl Iterator<Item = &Bracket<'t>> {
        self.brackets.iter().rev()
    }

    pub fn inner(&self) -> &Bracket<'t> {
        &self.brackets[self.brackets.len() - 1]
    }

    /// What makes a whole script of it, once an expression has been put at the cursor.
    pub fn closers(&self) -> String {
        let closer = |bracket: &Bracket| match (bracket.sign, bracket.after) {
            ("", _) => "",
            ("(", _) => ")",
            ("[", _) => "]",
            ("`", _) => "`",
            ("{", "try") => "} catch {}",
            ("{", "do") => "} while true",
            _ => "}",
        };
        self.brackets().map(|bracket| " {}".repeat(bracket.blocks_owed) + closer(bracket)).collect()
    }

    /// These give how many bytes they have passed.
    fn pass_template(&mut self, rest: &'t str) -> usize {
        if rest.starts_with("${") {
            self.open("${");
            return 2;
        }
        if rest.starts_with('`') {
            self.brackets.pop();
        }
        rest.ceil_char_boundary(1)
    }

    fn pass_code(&mut self, rest: &'t str) -> usize {
        if let Some((_, ending)) = [("//", "\n"), ("/*", "*/")].into_iter().find(|(start, _)| rest.starts_with(start)) {
            let Some(end) = rest[2..].find(ending) else {
                self.amid = Amid::Prose;
                return rest.len();
            };
            return 2 + end + ending.len();
        }
        if rest.starts_with(['"', '\'']) {
            return self.pass_text(rest);
        }
        let word = &rest[..rest.find(|letter| !is_word_letter(letter)).unwrap_or(rest.len())];
        if word.len() == rest.len() {
            self.typed = word;
            return word.len();
        }
        let sign = SIGNS.into_iter().find(|sign| rest.starts_with(sign)).unwrap_or(&rest[..rest.ceil_char_boundary(1)]);
        let token = if word.is_empty() { sign } else { word };
        if !token.trim().is_empty() {
            self.pass_token(token);
        }
        token.len()
    }

    /// A text that is left open ends with its line.
    fn pass_text(&mut self, rest: &'t str) -> usize {
        let mut letters = rest.char_indices().skip(1);
        while let Some((at, letter)) = letters.next() {
            if letter == '\\' {
                letters.next();
            } else if letter == '\n' || rest.starts_with(letter) {
                let inner = self.inner_mut();
                inner.texts.pop();
                inner.texts.push(&rest[1..at]);
                self.tokens.push(&rest[..=at]);
                return at + 1;
            }
        }
        (self.amid, self.typed) = (Amid::Text, &rest[1..]);
        rest.len()
    }

    fn pass_token(&mut self, token: &'t str) {
        let (is_in_closure, is_operand) =
            (self.inner().sign == "|", ["", "(", ",", "=", ":"].contains(&self.before(1)));
        match token {
            "|" if is_in_closure => drop(self.brackets.pop()),
            "|" if is_operand => self.open(token),
            "(" | "[" | "#{" | "`" => self.open(token),
            "{" => {
                self.inner_mut().blocks_owed = self.inner().blocks_owed.saturating_sub(1);
                self.open(token);
            }
            ")" | "]" | "}" if self.brackets.len() > 1 => drop(self.brackets.pop()),
            "if" | "while" | "for" | "switch" => self.inner_mut().blocks_owed += 1,
            ";" | "=>" => self.inner_mut().blocks_owed = 0,
            "," => self.inner_mut().texts.push(""),
            _ => {}
        }
        self.tokens.push(token);
    }

    fn open(&mut self, sign: &'t str) {
        let (after, is_after_dot) = (self.before(1), self.before(2) == ".");
        self.brackets.push(Bracket { sign, after, is_after_dot, texts: vec![""], blocks_owed: 0 });
    }

    fn inner_mut(&mut self) -> &mut Bracket<'t> {
        self.brackets.last_mut().expect("the script as a whole is never closed")
    }
}

impl Bracket<'_> {
    pub fn is_call(&self) -> bool {
        self.sign == "(" && self.after.starts_with(is_word_letter) && !["if", "while", "in"].contains(&self.after)
    }

    /// Which of a native function's values is being written, from 0. What stands before a dot is its first.
    pub fn native_argument(&self) -> usize {
        self.texts.len() - 1 + usize::from(self.is_after_dot)
    }
}

/// The starts of the lines that begin a function. They part a file into pieces that parse, or do not, by themselves.
pub(super) fn function_starts(text: &str) -> impl Iterator<Item = usize> {
    let starts_function = |start: &usize| {
        let line = text[*start..].trim_start_matches([' ', '\t']);
        line.strip_prefix("private ").unwrap_or(line).starts_with("fn ")
    };
    line_starts(text).filter(starts_function)
}
