//! What a piece is, and how it lies.

use super::board::paid;
use crate::definition::{Design, Lattice, name_at};
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::names::NameKind;
use crate::mechanics::parameters::{LinkName, PieceKindName, Several};
use crate::mechanics::play::{Fallible, Play};
use crate::value::{Cell, HandleKind, Holder, List, Piece, Seat, Text, Value};

pub(super) const NO_SIDES: &str = "this needs a board with a `grid` or `hexes`";

pub(super) fn presence() -> Vec<Declaration> {
    declare!(
        /// Makes a piece of a kind, or one from a kind's [list](pieces.md#pieces-from-a-sheet). It starts off the board.
        #[script(function, Writes)]
        fn create(play: &mut Play, kind: PieceKindName) -> Fallible<Piece> {
            create(play, kind, None)
        }

        #[script(function, Writes)]
        fn create(play: &mut Play, kind: PieceKindName, owner: Seat) -> Fallible<Piece> {
            create(play, kind, Some(owner))
        }

        /// Puts a piece in a cell, as its latest arrival; or each of a list, in order.
        #[script(function, Writes)]
        fn place(play: &mut Play, piece: Piece, cell: Cell) -> Fallible<()> {
            place(play, piece, Some(cell))
        }

        #[script(function, Writes, since = 2)]
        fn place(play: &mut Play, stack: Several<Piece>, cell: Cell) -> Fallible<()> {
            stack.into_iter().try_for_each(|piece| place(play, piece, Some(cell)))
        }

        /// Takes a piece off the board.
        #[script(function, Writes)]
        fn lift(play: &mut Play, piece: Piece) -> Fallible<()> {
            place(play, piece, None)
        }

        /// Removes a piece from the game. Its values can still be read.
        #[script(function, Writes)]
        fn destroy(play: &mut Play, piece: Piece) -> Fallible<()> {
            pay_for_move(play, piece)?;
            play.meter.pay(play.reader().size_of_pieces() / 64 + play.reader().size_of_lasting())?;
            Ok(play.writer()?.destroy_piece(piece)?)
        }

        /// Hands a piece, or a list of them, to a seat, or to `()` for nobody.
        #[script(function, Writes, since = 2)]
        fn set_owner(play: &mut Play, stack: Several<Piece>, owner: &Value) -> Fallible<()> {
            let owner = match owner {
                Value::Seat(seat) => Some(*seat),
                Value::Nothing => None,
                other => return Err(format!("an owner is a seat or (), not {}", other.kind()).into()),
            };
            for piece in stack {
                if play.reader().piece_owner(piece)? != owner {
                    play.writer()?.set_owner(piece, owner);
                }
            }
            Ok(())
        }

        /// The pieces of a kind, or with an id, oldest first: all, or one seat's.
        #[script(function, Reads, items = HandleKind::Piece)]
        fn pieces(play: &mut Play, kind: PieceKindName) -> Fallible<List> {
            pieces_of(play, kind, None, false)
        }

        #[script(function, Reads, items = HandleKind::Piece)]
        fn pieces(play: &mut Play, kind: PieceKindName, owner: Seat) -> Fallible<List> {
            pieces_of(play, kind, Some(owner), false)
        }

        /// Those of them that stand in no cell.
        #[script(function, Reads, since = 2, items = HandleKind::Piece)]
        fn off_board(play: &mut Play, kind: PieceKindName) -> Fallible<List> {
            pieces_of(play, kind, None, true)
        }

        #[script(function, Reads, since = 2, items = HandleKind::Piece)]
        fn off_board(play: &mut Play, kind: PieceKindName, owner: Seat) -> Fallible<List> {
            pieces_of(play, kind, Some(owner), true)
        }
    )
}

pub(super) fn properties() -> Vec<Declaration> {
    declare!(
        /// Its kind.
        #[script(property, Reads)]
        fn kind(play: &mut Play, piece: Piece) -> Fallible<Text> {
            Ok(play.book().names(NameKind::PieceKind).text(play.reader().piece_kind(piece)?))
        }

        /// As in its kind's list, where rows of one name share the first's; or else its kind's own.
        #[script(property, Reads, since = 2)]
        fn id(play: &mut Play, piece: Piece) -> Fallible<Text> {
            id(play, piece)
        }

        #[script(property, Reads, since = 2)]
        fn name(play: &mut Play, piece: Piece) -> Fallible<Text> {
            let (game, piece) = (play.game(), play.reader().look_at_piece(piece)?);
            Ok(piece.design(game).map_or(&game.pieces[piece.kind].label, |design| &design.name).as_str().into())
        }

        #[script(property, Reads, since = 2)]
        fn text(play: &mut Play, piece: Piece) -> Fallible<Text> {
            Ok(play.reader().look_at_piece(piece)?.design(play.game()).map_or("", |design| &design.text).into())
        }

        /// Its owner, or `()`.
        #[script(property, Reads)]
        fn owner(play: &mut Play, piece: Piece) -> Fallible<Option<Seat>> {
            Ok(play.reader().piece_owner(piece)?)
        }

        /// Where it stands, or `()`.
        #[script(property, Reads)]
        fn cell(play: &mut Play, piece: Piece) -> Fallible<Option<Cell>> {
            Ok(play.reader().cell_of(piece)?)
        }

        /// Whether it has been destroyed.
        #[script(property, Reads)]
        fn destroyed(play: &mut Play, piece: Piece) -> Fallible<bool> {
            Ok(play.reader().is_destroyed(piece)?)
        }

        /// Whether everybody sees it.
        #[script(property, Reads, since = 2)]
        fn face_up(play: &mut Play, piece: Piece) -> Fallible<bool> {
            Ok(play.reader().is_face_up(Holder::Piece(piece)))
        }
    )
}

pub(super) fn turning() -> Vec<Declaration> {
    declare!(
        /// Turns it over, or back again.
        #[script(function, Writes, since = 2)]
        fn flip(play: &mut Play, piece: Piece) -> Fallible<()> {
            play.writer()?.flip_piece(piece);
            Ok(())
        }

        /// Whether its other side is up.
        #[script(property, Reads, since = 2)]
        fn flipped(play: &mut Play, piece: Piece) -> Fallible<bool> {
            Ok(play.reader().look_at_piece(piece)?.is_flipped)
        }

        /// Whether its row gives it another side.
        #[script(property, Reads, since = 2)]
        fn two_sided(play: &mut Play, piece: Piece) -> Fallible<bool> {
            Ok(play.reader().look_at_piece(piece)?.design(play.game()).is_some_and(|design| design.is_two_sided))
        }

        /// The numbers on the side that is up, such as `4-4-3`. For a die, it is the value that it shows.
        #[script(property, Reads, since = 2)]
        fn face(play: &mut Play, piece: Piece) -> Fallible<Text> {
            Ok(play.reader().look_at_piece(piece)?.side(play.game()).map_or("", |side| &side.face).into())
        }

        /// Turns it clockwise by so many sides; a number below 0 turns it the other way.
        #[script(function, Writes, since = 2)]
        fn rotate(play: &mut Play, piece: Piece, steps: i64) -> Fallible<()> {
            let (lattice, turns) = bearing(play, piece)?;
            let sides = lattice.sides();
            let steps = steps.rem_euclid(sides.len() as i64) as usize;
            if steps > 0 {
                let turns = (turns + steps) % sides.len();
                play.writer()?.turn_piece(piece, turns, sides[turns].0);
            }
            Ok(())
        }

        /// By how many sides it has been turned.
        #[script(property, Reads, since = 2)]
        fn turns(play: &mut Play, piece: Piece) -> Fallible<usize> {
            Ok(play.reader().look_at_piece(piece)?.turns.into())
        }

        /// The link that it points along.
        #[script(property, Reads, since = 2)]
        fn facing(play: &mut Play, piece: Piece) -> Fallible<Text> {
            let (lattice, turns) = bearing(play, piece)?;
            Ok(lattice.sides()[turns].0.into())
        }

        /// A tile's edges as it lies now, clockwise from the north.
        #[script(property, Reads, since = 2)]
        fn edges(play: &mut Play, piece: Piece) -> Fallible<List> {
            Ok(play.reader().look_at_piece(piece)?.edges(play.game(), 0).cloned().collect())
        }

        /// The same, as it would lie if `rotate` turned it so far.
        #[script(function, Reads, since = 2)]
        fn edges_after(play: &mut Play, piece: Piece, steps: i64) -> Fallible<List> {
            let steps = steps.rem_euclid(bearing(play, piece)?.0.sides().len() as i64) as usize;
            Ok(play.reader().look_at_piece(piece)?.edges(play.game(), steps).cloned().collect())
        }

        /// Its edge in a direction, or toward a neighbouring cell; `()` if it has none there.
        #[script(function, Reads, since = 2, gives = "word")]
        fn edge_of(play: &mut Play, piece: Piece, link: LinkName) -> Fallible<Value> {
            let (sides, link) = (bearing(play, piece)?.0.sides(), name_at(&play.game().boards.links, link.place));
            edge_at(play, piece, sides.iter().position(|side| side.0 == link))
        }

        #[script(function, Reads, since = 2, gives = "word")]
        fn edge_of(play: &mut Play, piece: Piece, neighbour: Cell) -> Fallible<Value> {
            let own = play.reader().cell_of(piece)?.ok_or("this piece is not on a board")?;
            edge_at(play, piece, across_sides(play, own)?.position(|cell| cell == Some(neighbour)))
        }

        /// Each number for `rotate` that would match a tile's edges to those of the tiles around a cell.
        #[script(function, Reads, since = 2)]
        fn fitting_turns(play: &mut Play, piece: Piece, cell: Cell) -> Fallible<List> {
            let turns = fitting_turns(play, piece, cell)?;
            play.meter.pay(32)?;
            paid(play, turns)
        }
    )
}

fn id(play: &Play, piece: Piece) -> Fallible<Text> {
    let piece = play.reader().look_at_piece(piece)?;
    let place = piece.design(play.game()).map_or(piece.kind, |design| play.game().pieces.len() + design.namesake);
    Ok(play.book().names(NameKind::PieceKind).text(place))
}

/// The kind that a name stands for, and its design if it names one.
#[inline]
fn kind_and_design(play: &Play, name: PieceKindName) -> (usize, Option<usize>) {
    let design = name.place.checked_sub(play.game().pieces.len());
    (design.map_or(name.place, |design| play.game().designs[design].kind), design)
}

#[inline]
fn create(play: &mut Play, name: PieceKindName, owner: Option<Seat>) -> Fallible<Piece> {
    let (kind, mut design) = kind_and_design(play, name);
    if !play.game().designs.is_empty() {
        design = design_to_create(play, kind, design, owner)?;
    }
    Ok(play.writer()?.create_piece(kind, design, owner)?)
}

/// Of several rows of one name, it is the owner's.
fn design_to_create(
    play: &mut Play,
    kind: usize,
    named: Option<usize>,
    owner: Option<Seat>,
) -> Fallible<Option<usize>> {
    let game = play.game();
    play.meter.pay(game.designs.len() / 16)?;
    let Some(named) = named else {
        let needed = game.pieces[kind].fields.iter().find(|(_, field)| field.default.is_none());
        let lacking = |(field, _)| format!("this piece would have no `{field}`: create one of its kind's rows, by id");
        return needed.map(lacking).map_or(Ok(None), |message| Err(message.into()));
    };
    let is_own = |design: &Design| design.namesake == named && design.owners.contains(&owner);
    Ok(game.designs.values().position(is_own).or(Some(named)))
}

#[inline]
fn place(play: &mut Play, piece: Piece, cell: Option<Cell>) -> Fallible<()> {
    pay_for_move(play, piece)?;
    Ok(play.writer()?.place_piece(piece, cell)?)
}

/// A piece has to be found under those that came after it.
#[inline]
fn pay_for_move(play: &mut Play, piece: Piece) -> Fallible<()> {
    Ok(play.meter.pay(8 + play.reader().size_of_pile_on(piece))?)
}

#[inline]
fn pieces_of(play: &mut Play, name: PieceKindName, owner: Option<Seat>, must_be_off: bool) -> Fallible<List> {
    play.meter.pay(8 + play.reader().size_of_pieces())?;
    let ((kind, design), reader) = (kind_and_design(play, name), play.reader());
    if design.is_none() && !must_be_off {
        return Ok(reader.pieces_of(kind, owner).collect());
    }
    let is_wanted = |piece: &Piece| {
        reader.look_at_piece(*piece).is_ok_and(|piece| {
            let goes_by = [piece.origin.design(), piece.design(play.game()).map(|own| own.namesake)];
            (design.is_none() || goes_by.contains(&design)) && (piece.cell.is_none() || !must_be_off)
        })
    };
    Ok(reader.pieces_of(kind, owner).filter(is_wanted).collect())
}

/// The cells that a piece turns on, and the side of them that it faces.
pub(super) fn bearing(play: &Play, piece: Piece) -> Fallible<(Lattice, usize)> {
    let piece = play.reader().look_at_piece(piece)?;
    let lattice = piece.lattice(play.game()).ok_or(NO_SIDES)?;
    Ok((lattice, usize::from(piece.turns) % lattice.sides().len()))
}

fn edge_at(play: &Play, piece: Piece, side: Option<usize>) -> Fallible<Value> {
    let mut edges = play.reader().look_at_piece(piece)?.edges(play.game(), 0);
    Ok(side.and_then(|side| edges.nth(side)).cloned().unwrap_or_default())
}

/// What lies beyond each side of a cell, clockwise.
fn across_sides<'a>(play: &Play<'a>, cell: Cell) -> Fallible<impl Iterator<Item = Option<Cell>> + use<'a>> {
    let board = play.game().boards.of(cell);
    let sides = board.lattice().ok_or(NO_SIDES)?.sides();
    Ok(sides.iter().map(move |side| board.cell_at(board.spot(cell).along(*side))))
}

fn fitting_turns(play: &Play, piece: Piece, cell: Cell) -> Fallible<List> {
    let (game, reader) = (play.game(), play.reader());
    let (tile, beyond) = (reader.look_at_piece(piece)?, across_sides(play, cell)?.collect::<Several<_>>());
    let sides = beyond.len();
    // The topmost tile counts, whatever stands on it.
    let facing_edge = |(side, cell): (usize, &Option<Cell>)| {
        let mut others = reader.newest_first((*cell)?).filter(|other| *other != piece);
        others.find_map(|other| reader.look_at_piece(other).ok()?.edges(game, 0).nth((side + sides / 2) % sides))
    };
    let wanted: Several<Option<&Value>> = beyond.iter().enumerate().map(facing_edge).collect();
    let fits = |turns: &usize| {
        tile.edges(game, *turns).zip(&wanted).all(|(own, wanted)| wanted.is_none_or(|edge| edge == own))
    };
    let looks_new = |turns: &usize| *turns == 0 || tile.edges(game, *turns).ne(tile.edges(game, 0));
    Ok((0..sides).take_while(looks_new).filter(fits).collect())
}
