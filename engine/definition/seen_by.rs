//! Who may see a thing, as a game declares it.

use crate::files::{DataReader, DataTable};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SeenBy {
    All,
    Owner,
    /// Every seat but the owner, as with a card held facing outward.
    Others,
    Nobody,
    /// The owner and its teammates.
    OwnersTeam,
    /// The members of a team, by its place.
    Team(u8),
    /// A piece or a cell's value that leaves it to its board.
    Board,
    /// Which team a seat is in, which each team declares for itself.
    Membership,
}

pub(super) const AUDIENCES: [(&str, SeenBy); 4] =
    [("all", SeenBy::All), ("owner", SeenBy::Owner), ("others", SeenBy::Others), ("nobody", SeenBy::Nobody)];
pub(super) const OWNERS_TEAM: (&str, SeenBy) = ("team", SeenBy::OwnersTeam);

impl SeenBy {
    pub(super) fn read(reader: &DataReader, table: DataTable, key: &str) -> Option<Self> {
        let teams = reader.teams.iter().zip(0..).map(|(name, place)| (name.as_str(), Self::Team(place)));
        let own_team = Some(OWNERS_TEAM).filter(|_| !reader.teams.is_empty());
        table.one_of(key, &AUDIENCES.into_iter().chain(own_team).chain(teams).collect::<Vec<_>>())
    }

    pub(super) fn needs_owner(self) -> bool {
        matches!(self, Self::Owner | Self::Others | Self::OwnersTeam)
    }
}
