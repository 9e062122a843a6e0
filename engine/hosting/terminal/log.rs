//! How much of the log each viewer has been shown.

use crate::flow::{Bookmark, Game, LogLine};
use crate::state::Viewer;

pub(crate) struct Bookmarks {
    seats: Vec<Bookmark>,
    onlooker: Bookmark,
}

impl Bookmarks {
    pub fn new(players: usize) -> Self {
        Self { seats: vec![Bookmark::default(); players], onlooker: Bookmark::default() }
    }

    /// The lines that a viewer has not been shown. They count as shown from now on.
    pub fn unread(&mut self, game: &Game, viewer: Viewer) -> Vec<LogLine> {
        game.unread_log(
            viewer,
            if let Viewer::Seat(seat) = viewer { &mut self.seats[seat] } else { &mut self.onlooker },
        )
    }

    pub fn follow_undo(&mut self, game: &Game) {
        for (seat, bookmark) in self.seats.iter_mut().enumerate() {
            *bookmark = game.rewound(Viewer::Seat(seat), *bookmark);
        }
        self.onlooker = game.rewound(Viewer::Spectator, self.onlooker);
    }
}
