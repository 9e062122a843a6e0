//! Names by their places.

use indexmap::IndexMap;

/// The key at an index of a map.
pub(crate) fn name_at<V>(map: &IndexMap<String, V>, index: usize) -> &str {
    map.get_index(index).map_or("", |(name, _)| name)
}
