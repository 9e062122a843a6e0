// A hard lash also cuts the nearest horse.
fn lash_team(defender, blow) {
    let before = defender.endurance;
    base::lash_team(defender, blow);
    if before - defender.endurance >= constants.barb_threshold {
        log("The barbs draw blood");
        injure(defender, nearest_horse(defender, blow.side), 1);
    }
}
