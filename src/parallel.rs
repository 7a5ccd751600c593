//! Work on all cores whose results are wanted one after another.

use rayon::ScopeFifo;
use std::collections::VecDeque;
use std::sync::mpsc;

/// As `items.map(work)`, with at most `per_core` results for each core made ahead of their use.
///
/// It waits for the pool, so the scope must be an `in_place_scope_fifo` of a thread outside it.
pub(crate) fn in_order<'scope, T: Send + 'scope, U: Send + 'scope>(
    scope: &ScopeFifo<'scope>,
    mut items: impl Iterator<Item = T>,
    per_core: usize,
    work: impl Fn(T) -> U + Copy + Send + 'scope,
) -> impl Iterator<Item = U> {
    let (mut pending, most) = (VecDeque::new(), per_core * rayon::current_num_threads());
    std::iter::from_fn(move || {
        for item in items.by_ref().take(most - pending.len()) {
            let (sender, result) = mpsc::channel();
            scope.spawn_fifo(move |_| _ = sender.send(work(item)));
            pending.push_back(result);
        }
        Some(pending.pop_front()?.recv().expect("the work does not panic"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    #[test]
    fn results_keep_their_order_and_the_work_stays_near_their_use() {
        let (started, most) = (Cell::new(0), 2 * rayon::current_num_threads());
        rayon::in_place_scope_fifo(|scope| {
            let items = (0..1000).inspect(|_| started.set(started.get() + 1));
            for (used, square) in in_order(scope, items, 2, |n: usize| n * n).enumerate() {
                assert!(square == used * used && started.get() <= used + most);
            }
        });
        assert_eq!(started.get(), 1000);
    }
}
