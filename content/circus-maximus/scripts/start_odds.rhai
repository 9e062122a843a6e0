// The first turn's odds. The start roll decides whether a speed reaches the corner, and how fast, so they are counted
// over every fall of both its dice and the Corner Strain chart's.

// What the start roll can take off, least first, and in how many ways.
fn start_losses(chariot) {
    let dice = if options.start_roll == "1d6" { 1 } else { 2 };
    let cdm = start_cdm(chariot);
    totals_of(dice).map(|fall| #{ lost: fall.total - cdm, ways: fall.ways })
}

fn totals_of(dice) {
    let totals = [];
    for (ways, above_least) in constants.ways_to_roll[dice - 1] { totals.push(#{ total: dice + above_least, ways: ways }); }
    totals
}

fn start_risks(chariot, corner, written) {
    let rolls = 6 ** constants.strain_dice;
    let ways = #{ all: 0, strain: 0, flip: 0, again: 0 };
    for loss in start_losses(chariot) {
        let speed = written - loss.lost;
        ways.all += loss.ways * rolls;
        if speed < corner.squares || speed <= corner.limit { continue; }
        let results = strain_results(corner.square, speed, false);
        ways.strain += loss.ways * rolls;
        ways.flip += loss.ways * ways_to_get(chariot, speed - corner.limit, results.flips);
        ways.again += loss.ways * ways_to_get(chariot, speed - corner.limit, results.again);
    }
    if ways.strain == 0 { return #{}; }
    let risks = #{ "to strain in the corner": chance_in(ways.strain, ways.all), "to flip": chance_in(ways.flip, ways.all) };
    if ways.again > 0 { risks["to slide and roll again"] = chance_in(ways.again, ways.all); }
    risks
}

fn chance_in(ways, all) { chance(`1d(${all}) <= ways`, #{ ways: ways }) }

fn ways_to_get(chariot, points, results) {
    let ways = 0;
    for fall in totals_of(constants.strain_dice) {
        if look_up("corner-strain", fall.total - chariot.cdm, points) in results { ways += fall.ways; }
    }
    ways
}
