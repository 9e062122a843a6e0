use crate::definition::Die;
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::names::NameKind;
use crate::mechanics::parameters::{CardName, CountArgument, Several, Taken};
use crate::mechanics::play::{Fallible, Play};
use crate::state::{Audience, End};
use crate::value::{Card, HandleKind, Holder, List, Piece, Seat, Text, Value, Zone};

pub(super) fn properties() -> Vec<Declaration> {
    declare!(
        /// As in the card list. To name a card in the log write `${card}`, which keeps secrets.
        #[script(property, Reads)]
        fn id(play: &mut Play, card: Card) -> Fallible<Text> {
            Ok(play.book().names(NameKind::Card).text(play.reader().kind_of(card)?))
        }

        #[script(property, Reads)]
        fn name(play: &mut Play, card: Card) -> Fallible<Text> {
            Ok(play.book().card_names[play.reader().kind_of(card)?].clone())
        }

        #[script(property, Reads)]
        fn text(play: &mut Play, card: Card) -> Fallible<Text> {
            Ok(play.book().card_texts[play.reader().kind_of(card)?].clone())
        }

        /// Where it is.
        #[script(property, Reads)]
        fn zone(play: &mut Play, card: Card) -> Fallible<Zone> {
            Ok(play.reader().zone_of(card)?)
        }

        /// Whose zone it is in, or `()`.
        #[script(property, Reads)]
        fn owner(play: &mut Play, card: Card) -> Fallible<Option<Seat>> {
            Ok(play.reader().card_owner(card)?)
        }

        /// Whether everybody sees it.
        #[script(property, Reads)]
        fn face_up(play: &mut Play, card: Card) -> Fallible<bool> {
            Ok(play.reader().is_face_up(Holder::Card(card)))
        }

        /// In a zone that is a `trick`, the seat that played it; or else `()`.
        #[script(property, Reads, since = 2)]
        fn played_by(play: &mut Play, card: Card) -> Fallible<Option<Seat>> {
            Ok(play.reader().played_by(card)?)
        }

        /// Its cards, bottom first; shuffled ones come in a chance order. `for card in zone` loops over them.
        #[script(property, Reads, items = HandleKind::Card)]
        fn cards(play: &mut Play, zone: Zone) -> Fallible<List> {
            pay_for_zone(play, zone)?;
            Ok(play.reader().cards_in(zone)?.iter().copied().collect())
        }

        /// Its face-up cards.
        #[script(property, Reads, items = HandleKind::Card)]
        fn shown(play: &mut Play, zone: Zone) -> Fallible<List> {
            pay_for_zone(play, zone)?;
            Ok(play.reader().face_up_in(zone)?.into_iter().collect())
        }

        /// How many cards it holds.
        #[script(property, Reads)]
        fn count(play: &mut Play, zone: Zone) -> Fallible<usize> {
            Ok(play.reader().count(zone))
        }

        #[script(property, Reads)]
        fn is_empty(play: &mut Play, zone: Zone) -> Fallible<bool> {
            Ok(play.reader().count(zone) == 0)
        }

        /// Its top card, or `()`. In a shuffled zone, chance decides it now.
        #[script(property, Writes)]
        fn top(play: &mut Play, zone: Zone) -> Fallible<Option<Card>> {
            top(play, zone)
        }

        /// Whose it is, or `()`.
        #[script(property, Reads, gives = "seat or cell")]
        fn owner(play: &mut Play, zone: Zone) -> Fallible<Value> {
            Ok(Some(play.game().zones.holder(zone)).filter(|holder| *holder != Holder::Table).into())
        }

        /// Also written `card in zone`.
        #[script(function, Reads)]
        fn contains(play: &mut Play, zone: Zone, card: Card) -> Fallible<bool> {
            Ok(play.reader().zone_of(card)? == zone)
        }
    )
}

pub(super) fn piles() -> Vec<Declaration> {
    declare!(
        /// One card for each id that it holds.
        #[script(property, Reads, since = 2, items = HandleKind::Card)]
        fn piles(play: &mut Play, zone: Zone) -> Fallible<List> {
            play.meter.pay(8 + play.reader().count(zone) + play.game().cards.kinds.len() / 32)?;
            let (reader, mut is_met, mut piles) =
                (play.reader(), vec![false; play.game().cards.kinds.len()], List::default());
            for card in reader.cards_in(zone)?.iter() {
                if !std::mem::replace(&mut is_met[reader.kind_of(*card)?], true) {
                    piles.push((*card).into());
                }
            }
            Ok(piles)
        }

        /// In an open zone that `stacks`, the ids of the cards that it has held and has run out of.
        #[script(property, Reads, since = 2)]
        fn empty_piles(play: &mut Play, zone: Zone) -> Fallible<List> {
            play.meter.pay(8 + play.game().cards.kinds.len())?;
            Ok(play.reader().empty_piles(zone).map(|kind| play.book().names(NameKind::Card).text(kind)).collect())
        }

        /// Its cards that have an id.
        #[script(function, Reads, since = 2, items = HandleKind::Card)]
        fn pile(play: &mut Play, zone: Zone, id: CardName) -> Fallible<List> {
            pay_for_zone(play, zone)?;
            let reader = play.reader();
            Ok(reader
                .cards_in(zone)?
                .iter()
                .copied()
                .filter(|card| reader.kind_of(*card).is_ok_and(|kind| kind == id.place))
                .collect())
        }
    )
}

pub(super) fn moves() -> Vec<Declaration> {
    declare!(
        /// Moves the top card, or gives `()` if there is none. From a sorted zone, such as a hand, it takes one at
        /// random.
        #[script(function, Writes)]
        fn draw(play: &mut Play, from: Zone, to: Zone) -> Fallible<Option<Card>> {
            draw(play, from, to)
        }

        /// Draws that many, or as many as there are.
        #[script(function, Writes, items = HandleKind::Card)]
        fn draw(play: &mut Play, from: Zone, to: Zone, count: CountArgument) -> Fallible<List> {
            let mut drawn = List::default();
            for _ in 0..count.0.min(play.reader().count(from)) {
                drawn.extend(draw(play, from, to)?);
            }
            Ok(drawn)
        }

        /// Moves a card, a list or a whole zone to the top of a zone.
        #[script(function, Writes)]
        fn r#move(play: &mut Play, cards: &Value, to: Zone) -> Fallible<()> {
            move_cards(play, cards, to, End::Top)
        }

        /// The same, to the bottom.
        #[script(function, Writes)]
        fn move_under(play: &mut Play, cards: &Value, to: Zone) -> Fallible<()> {
            if play.may_write() {
                play.writer()?.note_moving_under(to);
            }
            move_cards(play, cards, to, End::Bottom)
        }

        /// Each takes the other's place.
        #[script(function, Writes)]
        fn swap(play: &mut Play, card: Card, other: Card) -> Fallible<()> {
            for card in [card, other] {
                pay_for_move(play, play.reader().zone_of(card)?)?;
            }
            Ok(play.writer()?.swap_cards(card, other)?)
        }

        /// Shuffles, turning its cards face down.
        #[script(function, Writes)]
        fn shuffle(play: &mut Play, zone: Zone) -> Fallible<()> {
            play.meter.pay(8 * play.reader().count(zone))?;
            play.writer()?.shuffle(zone);
            Ok(())
        }

        /// Turns a card, a list or a zone's cards face up until they move. Dice stay in sight until they are rolled, and
        /// other pieces until they are concealed.
        #[script(function, Writes)]
        fn reveal(play: &mut Play, cards: &Value) -> Fallible<()> {
            show(play, cards, Audience::ALL)
        }

        /// Lets a seat or seats see cards until they move, or see pieces.
        #[script(function, Writes)]
        fn show(play: &mut Play, things: &Value, seats: Audience) -> Fallible<()> {
            show(play, things, seats)
        }

        /// Undoes `reveal` and `show`.
        #[script(function, Writes)]
        fn conceal(play: &mut Play, cards: &Value) -> Fallible<()> {
            if let [Value::Piece(_), ..] = cards.one_or_many() {
                for piece in Several::<Piece>::take(play, cards)? {
                    play.writer()?.conceal_piece(piece);
                }
                return Ok(());
            }
            let cards = Several::<Card>::take(play, cards)?;
            let mut writer = play.writer()?;
            cards.into_iter().for_each(|card| writer.conceal_card(card));
            Ok(())
        }

        /// Whether a seat can see a card or a piece.
        #[script(function, Reads)]
        fn sees(play: &mut Play, seat: Seat, thing: Holder) -> Fallible<bool> {
            Ok(play.reader().sees(seat, thing)?)
        }

        /// Adds a new copy of a card to the game.
        #[script(function, Writes)]
        fn create_card(play: &mut Play, id: CardName, zone: Zone) -> Fallible<Card> {
            pay_for_move(play, zone)?;
            let mut writer = play.writer()?;
            writer.check_holds(zone, id.place)?;
            Ok(writer.create_card(id.place, zone)?)
        }
    )
}

#[inline]
fn pay_for_zone(play: &mut Play, zone: Zone) -> Fallible<()> {
    Ok(play.meter.pay(8 + play.reader().count(zone))?)
}

/// A card that enters or leaves a zone may shift all the others.
#[inline]
fn pay_for_move(play: &mut Play, zone: Zone) -> Fallible<()> {
    Ok(play.meter.pay(8 + play.reader().count(zone) / 16)?)
}

#[inline]
fn top(play: &mut Play, zone: Zone) -> Fallible<Option<Card>> {
    if let Some(top) = play.reader().settled_top(zone) {
        return Ok(top);
    }
    pay_for_zone(play, zone)?;
    Ok(play.writer()?.top_card(zone)?)
}

fn draw(play: &mut Play, from: Zone, to: Zone) -> Fallible<Option<Card>> {
    if play.reader().count(from) == 0 {
        return Ok(None);
    }
    pay_for_move(play, from)?;
    pay_for_move(play, to)?;
    Ok(play.writer()?.draw(from, to)?)
}

/// For work in which the order of a shuffled zone's cards makes no difference, or is left to chance card by card.
#[inline]
fn in_any_order(play: &mut Play, cards: &Value) -> Fallible<Several<Card>> {
    let Value::Zone(zone) = cards else { return Several::take(play, cards) };
    let cards = Several::from_slice(play.reader().cards_in_no_order(*zone)?);
    play.meter.pay(4 * cards.len())?;
    Ok(cards)
}

fn move_cards(play: &mut Play, cards: &Value, to: Zone, end: End) -> Fallible<()> {
    // A shuffled pile stays shuffled: its order is decided card by card.
    let shuffled = match *cards {
        Value::Zone(from) if from != to && play.reader().is_shuffled(from) && !play.game().zones.kind(to).sorted => {
            Some(from)
        }
        _ => None,
    };
    // A zone that is moved onto itself takes the order that its cards are met in.
    let cards = if *cards == Value::Zone(to) { Several::take(play, cards)? } else { in_any_order(play, cards)? };
    for card in cards {
        let card = shuffled.map_or(Ok(None), |from| top(play, from))?.unwrap_or(card);
        play.writer()?;
        pay_for_move(play, play.reader().zone_of(card)?)?;
        pay_for_move(play, to)?;
        play.writer()?.move_card(card, to, end)?;
    }
    Ok(())
}

fn show(play: &mut Play, things: &Value, audience: Audience) -> Fallible<()> {
    if let [Value::Piece(_), ..] = things.one_or_many() {
        let mut dice = Several::new();
        for piece in Several::<Piece>::take(play, things)? {
            if play.game().pieces[play.reader().piece_kind(piece)?].die.is_some() {
                // Showing reads the face, which a game that is retold must know.
                play.reader().stored(Holder::Piece(piece), Die::FACE)?;
                dice.push(piece);
            } else {
                play.writer()?.show_piece(piece, audience);
            }
        }
        play.writer()?.show_dice(&dice, audience);
        return Ok(());
    }
    for card in in_any_order(play, things)? {
        play.writer()?.show_card(card, audience);
    }
    Ok(())
}
