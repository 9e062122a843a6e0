// The first turn's odds. The start roll decides whether a speed reaches the corner, and how fast, so they are counted
// over every fall of both its dice and the Corner Strain chart's.

// What the start roll can take off, least first, and in how many ways.
fn start_losses(chariot) {
    let dice = if options.start_roll == "1d6" { 1 } else { 2 };
    let cdm = if dice == 1 { 0 } else { chariot.cdm };
    totals_of(dice).map(|fall| #{ lost: fall.total - cdm, ways: fall.ways })
}

fn totals_of(dice) {
    let totals = [];
    for (ways, above_least) in constants.ways_to_roll[dice - 1] { totals.push(#{ total: dice + above_least, ways: ways }); }
    totals
}

fn start_risks(chariot, corner, written) {
    let rolls = 6 ** constants.strain_dice;
    let all = 0;
    let ways = #{};
    for loss in start_losses(chariot) {
        let speed = written - loss.lost;
        all += loss.ways * rolls;
        if speed < corner.squares || speed <= corner.limit { continue; }
        let results = strain_results(chariot, corner.square, speed);
        results.remove("to hold the line");
        ways["to strain in the corner"] = (ways.get("to strain in the corner") ?? 0) + loss.ways * rolls;
        for risk in results.keys() {
            ways[risk] = (ways.get(risk) ?? 0) + loss.ways * ways_to_get(chariot, speed - corner.limit, results[risk]);
        }
    }
    let risks = #{};
    for risk in ways.keys() { risks[risk] = chance(`1d(${all}) <= ways`, #{ ways: ways[risk] }); }
    risks
}

fn ways_to_get(chariot, points, results) {
    let ways = 0;
    for fall in totals_of(constants.strain_dice) {
        if look_up("corner-strain", fall.total - chariot.cdm, points) in results { ways += fall.ways; }
    }
    ways
}
