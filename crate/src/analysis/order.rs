//! Every list here is ordered by one sort of plain numbers: each further kind of sort adds kilobytes to the module.

/// Keys must not be negative. Equal ones keep their order.
pub fn lowest_first<T>(items: Vec<T>, key: impl Fn(&T) -> f32) -> Vec<T> {
    arranged(items, |item| key(item).to_bits())
}

/// Keys must not be negative. Equal ones keep their order.
pub fn highest_first<T>(items: Vec<T>, key: impl Fn(&T) -> f32) -> Vec<T> {
    arranged(items, |item| !key(item).to_bits())
}

fn arranged<T>(items: Vec<T>, rank: impl Fn(&T) -> u32) -> Vec<T> {
    let mut order: Vec<u64> = (0..).zip(&items).map(|(place, item)| u64::from(rank(item)) << 32 | place).collect();
    order.sort_unstable();
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    order.into_iter().filter_map(|key| items[key as u32 as usize].take()).collect()
}
