//! Caps what a learner is given, where more would cost memory and teach nothing.

/// Parts of about `most` rows in all, taken evenly. Others get the room that the wanted person leaves.
///
/// `measure` gives a part's rows, and whether it is the wanted person's.
pub(super) fn thinned<T>(
    mut parts: Vec<T>,
    most: usize,
    measure: impl Fn(&T) -> (usize, bool),
) -> Vec<T> {
    let side_and_rows = |part: &T| {
        let (rows, wanted) = measure(part);
        (usize::from(wanted), rows as u64)
    };
    let (mut offered, mut passed, mut kept) = ([0; 2], [0; 2], [0; 2]);
    parts.iter().map(side_and_rows).for_each(|(side, rows)| offered[side] += rows);
    let room = [(most as u64).saturating_sub(offered[1]), most as u64];
    parts.retain(|part| {
        let (side, rows) = side_and_rows(part);
        passed[side] += rows;
        let is_due = kept[side] * offered[side] < passed[side] * room[side];
        kept[side] += if is_due { rows } else { 0 };
        is_due
    });
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_go_evenly_and_the_wanted_persons_last() {
        let kept = |most| thinned(Vec::from_iter(0..12), most, |&part| (10, part < 4));
        assert_eq!(kept(120).len(), 12);
        assert_eq!(kept(60), [0, 1, 2, 3, 4, 8]);
        assert_eq!(kept(20), [0, 2]);
    }
}
