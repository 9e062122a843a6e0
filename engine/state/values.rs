//! Reading and writing the declared values.

use super::{Audience, Interrupt, Level, State, World, token};
use crate::definition::{Card, Class, Definition, Holder, Seat, Value, name_at};

impl State {
    pub(super) fn start_values(&mut self, game: &Definition) {
        for (class, holders) in [
            (Class::Table, 1),
            (Class::Seat, game.players()),
            (Class::Cell, game.board.cells.len()),
            (Class::Card, self.cards.len()),
        ] {
            (0..holders).for_each(|_| self.add_values(game, class));
        }
    }

    pub(super) fn add_values(&mut self, game: &Definition, class: Class) {
        self.values.extend(game.values(class).values().map(|value| value.start.clone()));
    }

    pub fn class(&self, holder: Holder) -> Class {
        match holder {
            Holder::Table => Class::Table,
            Holder::Seat(_) => Class::Seat,
            Holder::Card(_) => Class::Card,
            Holder::Cell(_) => Class::Cell,
            Holder::Piece(piece) => Class::Piece(self.pieces[piece.index()].kind),
        }
    }

    /// A card belongs to the seat whose zone it is in.
    pub fn owner(&self, game: &Definition, holder: Holder) -> Option<Seat> {
        match holder {
            Holder::Seat(seat) => Some(seat),
            Holder::Card(card) => game.zones.owner(self.cards[card.index()].zone),
            Holder::Piece(piece) => self.pieces[piece.index()].owner,
            Holder::Table | Holder::Cell(_) => None,
        }
    }

    fn first_value(game: &Definition, holder: Holder) -> usize {
        let seats = game.table_values.len();
        let cells = seats + game.players() * game.seat_values.len();
        match holder {
            Holder::Table | Holder::Piece(_) => 0,
            Holder::Seat(seat) => seats + seat.index() * game.seat_values.len(),
            Holder::Cell(cell) => cells + cell.index() * game.cell_values.len(),
            Holder::Card(card) => {
                cells + game.board.cells.len() * game.cell_values.len() + card.index() * game.card_values.len()
            }
        }
    }

    pub fn value(&self, game: &Definition, holder: Holder, slot: usize) -> &Value {
        match holder {
            Holder::Piece(piece) => &self.pieces[piece.index()].values[slot],
            _ => &self.values[Self::first_value(game, holder) + slot],
        }
    }

    pub fn value_mut(&mut self, game: &Definition, holder: Holder, slot: usize) -> &mut Value {
        match holder {
            Holder::Piece(piece) => &mut self.pieces[piece.index()].values[slot],
            _ => &mut self.values[Self::first_value(game, holder) + slot],
        }
    }

    /// Whether two cards are the same in everything but where they lie.
    pub fn cards_alike(&self, game: &Definition, a: Card, b: Card) -> bool {
        let (first, second) = (Holder::Card(a), Holder::Card(b));
        self.cards[a.index()].kind == self.cards[b.index()].kind
            && (1..game.card_values.len()).all(|slot| self.value(game, first, slot) == self.value(game, second, slot))
            && self.lasting.iter().all(|lasting| a == b || lasting.target != first && lasting.target != second)
    }

    /// Who can see the thing itself.
    pub fn audience(&self, game: &Definition, holder: Holder) -> Audience {
        match holder {
            Holder::Card(card) => self.card_audience(game, card),
            Holder::Piece(piece) => self.piece_audience(game, piece),
            _ => Audience::ALL,
        }
    }

    pub fn value_audience(&self, game: &Definition, holder: Holder, slot: usize) -> Audience {
        Audience::of(game.values(self.class(holder))[slot].seen_by, self.owner(game, holder))
            .among(self.audience(game, holder))
    }
}

impl World {
    pub fn set_value(&mut self, holder: Holder, slot: usize, value: Value) -> Result<(), Interrupt> {
        // Rhai writes back what it has only read, as in `seat.tags.len()`, so this is no write.
        if *self.state.value(&self.game, holder, slot) == value {
            return Ok(());
        }
        self.write()?;
        let values = self.game.values(self.state.class(holder));
        let declared = &values[slot];
        if let Some(reason) = declared.shape.refuses(&value) {
            return Err(format!("`{}` {reason}", name_at(values, slot)).into());
        }
        let before = std::mem::replace(self.state.value_mut(&self.game, holder, slot), value);
        if self.log.is_some() {
            let whose = if holder == Holder::Table { String::new() } else { format!("{}: ", token(&holder.into())) };
            let text = format!(
                "{whose}{} {} → {}",
                declared.label,
                before.write(&token),
                self.state.value(&self.game, holder, slot).write(&token)
            );
            let audience =
                if declared.internal { Audience::NOBODY } else { self.state.value_audience(&self.game, holder, slot) };
            self.note(Level::of(declared.quiet), audience, &text);
        }
        Ok(())
    }
}
