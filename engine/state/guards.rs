//! The guards that keep secrets. They always hold, except that the property test of secrets takes each out in turn, to
//! show that it would notice.

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Guard {
    /// A view words the cards and pieces within a list for its viewer.
    WordedLists,
    /// A log line about a secret is only for those who see the secret.
    PrivateLines,
    /// A choice's name tells no more than its label.
    BlindNames,
    /// Only a script that may write can change an event.
    SealedEvents,
    /// What the rules read is noted, for undo.
    HiddenReads,
    /// The search is given games that are retold from what its seat has met, and never the real one.
    RetoldSamples,
}

#[cfg(not(test))]
#[inline(always)]
pub(crate) fn holds(_: Guard) -> bool {
    true
}

#[cfg(test)]
thread_local! {
    pub(crate) static TAKEN_OUT: std::cell::Cell<Option<Guard>> = const { std::cell::Cell::new(None) };
}

#[cfg(test)]
pub(crate) fn holds(guard: Guard) -> bool {
    TAKEN_OUT.get() != Some(guard)
}
