//! A sheet of characters to draw on.

/// What follows a character that is two columns wide.
const COVERED: char = '\0';

#[derive(Default)]
pub(super) struct Canvas {
    rows: Vec<Vec<char>>,
}

pub(super) fn width_of(text: &str) -> usize {
    textwrap::core::display_width(text)
}

impl Canvas {
    /// Writes over whatever is there.
    pub fn write(&mut self, column: usize, row: usize, text: &str) {
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        let (line, mut column) = (&mut self.rows[row], column);
        for letter in text.chars() {
            let width = width_of(letter.encode_utf8(&mut [0; 4]));
            line.resize(line.len().max(column + width), ' ');
            line[column..column + width].fill(COVERED);
            line[column..column + width].iter_mut().take(1).for_each(|place| *place = letter);
            column += width;
        }
    }

    /// Writes as much as fits in `room` columns, in their middle.
    pub fn centre(&mut self, column: usize, row: usize, room: usize, text: &str) {
        let mut text = text.to_owned();
        while width_of(&text) > room {
            text.pop();
        }
        self.write(column + (room - width_of(&text)) / 2, row, &text);
    }

    pub fn lines(&self) -> Vec<String> {
        let line =
            |row: &Vec<char>| row.iter().filter(|letter| **letter != COVERED).collect::<String>().trim_end().to_owned();
        self.rows.iter().map(line).collect()
    }
}
