use std::any::TypeId;
use std::rc::Rc;

use rhai::{Dynamic, ImmutableString as Text};

use crate::definition::{Card, Cell, Holder, Piece, Seat, Zone};
use crate::script::convert::{kind_of, to_value};
use crate::script::host::{Call, Outcome};
use crate::script::table::Api;
use crate::state::token;

pub(super) fn add(api: &mut Api) {
    api.section("Seats and values");
    api.add("seat.index -> number", "Its place in `seats`, from 0.", |_: Call, seat: Seat| Ok(seat.index()));
    api.add("seat.next -> seat", "The seat to its left, going round.", |call: Call, seat: Seat| {
        Ok(after(call, seat, 1))
    });
    api.add("seat.previous -> seat", "The seat to its right.", |call: Call, seat: Seat| {
        Ok(after(call, seat, call.game().players() - 1))
    });
    api.add("seat.others -> list", "Every other seat, starting on its left.", |call: Call, seat: Seat| {
        Ok((1..call.game().players()).map(|places| after(call, seat, places)).collect::<Vec<_>>())
    });
    api.add("seat.rival -> seat", "The other seat of a two-player game.", |call: Call, seat: Seat| {
        match call.game().players() {
            2 => Ok(after(call, seat, 1)),
            _ => Err("`rival` needs exactly two players: use `others` or `next`".into()),
        }
    });
    api.add(
        "value_of(holder, name) -> value",
        "Reads a declared value, field, zone or link whose name is worked out.",
        |call: Call, holder: Holder, name: Text| call.get(holder, call.property(holder, &name)?),
    );
    api.add(
        "set_value(holder, name, value)",
        "Writes such a value.",
        |call: Call, holder: Holder, name: Text, value: Dynamic| {
            call.set(holder, call.property(holder, &name)?, &name, &value)
        },
    );
    api.add(
        "id_of(thing) -> text",
        "The stable name of a seat, card, piece, cell or zone, as saves and tests write it.",
        |call: Call, thing: Dynamic| {
            if let Some(card) = crate::script::convert::handle(&thing) {
                call.face(card)?;
            }
            Ok(call.state().id(call.game(), &to_value(&thing)?).to_string())
        },
    );
    add_operators(api);
}

fn after(call: Call, seat: Seat, places: usize) -> Seat {
    Seat::at((seat.index() + places) % call.game().players())
}

/// Rhai compares unlike types as silently unequal, so comparing a handle with anything but its own kind or `()` is made an error.
fn add_operators(api: &mut Api) {
    fn of<T: Copy + PartialEq + 'static>() -> (TypeId, fn(&Dynamic, &Dynamic) -> bool) {
        (TypeId::of::<T>(), |a, b| crate::script::convert::handle::<T>(a) == crate::script::convert::handle::<T>(b))
    }
    let handles = [of::<Seat>(), of::<Card>(), of::<Piece>(), of::<Cell>(), of::<Zone>()];
    let plain = [TypeId::of::<i64>(), TypeId::of::<Text>(), TypeId::of::<bool>()];
    for (handle, are_equal) in handles {
        for name in ["to_string", "to_debug", "print", "debug"] {
            api.raw(name, vec![handle], Rc::new(|_, arguments| Ok(token(&to_value(arguments[0])?).as_str().into())));
        }
        for (operator, when_equal) in [("==", true), ("!=", false)] {
            api.raw(
                operator,
                vec![handle, handle],
                Rc::new(move |_, arguments| Ok((are_equal(arguments[0], arguments[1]) == when_equal).into())),
            );
            for other in handles.into_iter().map(|(kind, _)| kind).chain(plain).filter(|other| *other != handle) {
                api.raw(operator, vec![handle, other], Rc::new(unlike));
                api.raw(operator, vec![other, handle], Rc::new(unlike));
            }
        }
        for operator in ["<", "<=", ">", ">="] {
            api.raw(operator, vec![handle, TypeId::of::<i64>()], Rc::new(unlike));
            api.raw(operator, vec![TypeId::of::<i64>(), handle], Rc::new(unlike));
        }
    }
}

fn unlike(_: Call, arguments: &mut [&mut Dynamic]) -> Outcome<Dynamic> {
    Err(format!(
        "{} cannot be compared with {}: compare one of its properties, such as `id`",
        kind_of(arguments[0]),
        kind_of(arguments[1])
    )
    .into())
}
