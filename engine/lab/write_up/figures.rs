//! Figures as reports write them.

/// A difference of shares.
pub(super) fn points(difference: f64) -> String {
    signed(difference * 100.0)
}

/// What rounds to 0 has no minus.
pub(super) fn signed(number: f64) -> String {
    format!("{number:+.1}").replace("-0.0", "+0.0")
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
