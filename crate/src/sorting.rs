//! Every list is ordered by one sort of plain numbers, since each further kind of sort adds kilobytes to the wasm.
//! Items with equal keys keep their order.

pub(crate) fn lowest_first<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f32) -> Vec<T> {
    arranged(items, |item| rank_of(key(item)))
}

#[cfg(any(feature = "analysis", feature = "unturned", test))]
pub(crate) fn highest_first<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f32) -> Vec<T> {
    arranged(items, |item| !rank_of(key(item)))
}

/// For keys that are no `f32`.
pub(crate) fn sorted_by<T>(items: Vec<T>, compare: impl Fn(&T, &T) -> std::cmp::Ordering) -> Vec<T> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    sort_places(&mut order, &|a, b| compare(&items[a], &items[b]).then(a.cmp(&b)));
    taken_in(items, order.into_iter())
}

#[inline(never)]
fn sort_places(places: &mut [usize], compare: &dyn Fn(usize, usize) -> std::cmp::Ordering) {
    places.sort_unstable_by(|&a, &b| compare(a, b));
}

/// Ranks are in the order of [`f32::total_cmp`].
fn rank_of(number: f32) -> u32 {
    if number.is_sign_negative() { !number.to_bits() } else { number.to_bits() | 1 << 31 }
}

fn arranged<T>(items: impl IntoIterator<Item = T>, rank: impl Fn(&T) -> u32) -> Vec<T> {
    let items: Vec<T> = items.into_iter().collect();
    let mut order: Vec<u64> = (0..).zip(&items).map(|(place, item)| u64::from(rank(item)) << 32 | place).collect();
    order.sort_unstable();
    taken_in(items, order.into_iter().map(|key| key as u32 as usize))
}

fn taken_in<T>(items: Vec<T>, order: impl Iterator<Item = usize>) -> Vec<T> {
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    order.filter_map(|place| items[place].take()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_stable_and_takes_negative_keys() {
        let items = vec![(2.0, 'a'), (-1.0, 'b'), (2.0, 'c'), (-3.0, 'd'), (0.0f32, 'e')];
        let names = |items: Vec<(f32, char)>| items.iter().map(|item| item.1).collect::<String>();
        assert_eq!(names(lowest_first(items.clone(), |item| item.0)), "dbeac");
        assert_eq!(names(highest_first(items.clone(), |item| item.0)), "acebd");
        assert_eq!(names(sorted_by(items, |a, b| a.0.total_cmp(&b.0))), "dbeac");
    }
}
