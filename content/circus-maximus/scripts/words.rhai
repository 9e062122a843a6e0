// How the log and the questions name things.

// "Red", or "Red 2" when each player has several chariots.
fn racer_name(chariot) {
    if options.chariots_each == 1 { return chariot.owner; }
    `${chariot.owner} ${pieces("chariot", chariot.owner).index_of(chariot) + 1}`
}

// A team or a car, such as "Red's team".
fn part_name(counter) { `${racer_name(counter.chariot)}'s ${counter.kind}` }

fn driver_name(chariot) { `${racer_name(chariot)}'s driver` }

fn horse_name(chariot, horse) { `${racer_name(chariot)}'s ${constants.horse_names[horse]} horse` }

fn square_text(square) { `lane ${square.lane} of the ${square.section}` }

fn squares_text(squares) { counted(squares, "square") }

// "Red rolls 3, 2, 5, less 1 for the driver: 9"
fn roll_text(name, roll, adjustments) { `${name} rolls ${roll.faces}${adjustments}: ${roll.total}` }

fn for_driver(modifier) { adjusted(modifier, "the driver") }

fn for_weight(weight) { adjusted(weight, if weight > 0 { "a heavy blow" } else { "a light blow" }) }

fn striker_name(blow) { if blow.attacker == () { "The wreck" } else { racer_name(blow.attacker) } }

// The part of a blow's CDM that is not its driver's comes from a slide.
fn for_striker(blow) {
    let own = if blow.attacker == () { 0 } else { skill(blow.attacker) };
    `${for_driver(own)}${adjusted(blow.cdm - own, "the slide")}`
}

// A roll that changes nothing need not stand out.
fn log_result(matters, text) { if matters { moment(text); } else { log(text); } }
