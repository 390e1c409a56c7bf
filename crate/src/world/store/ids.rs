//! Collections of ids. Pieces that stand together mostly have ids that lie together, so these keep runs of ids in one
//! entry. With an entry for each id, work on a large base would miss the cache at every piece.

use rustc_hash::FxHashMap;

use crate::world::PieceId;

/// A set of ids, with a bit for each.
#[derive(Clone, Debug, Default)]
pub struct IdSet {
    /// None is zero.
    words: FxHashMap<u32, u32>,
    len: usize,
}

#[inline]
fn word_and_bit(id: PieceId) -> (u32, u32) {
    (id / u32::BITS, 1 << (id % u32::BITS))
}

impl IdSet {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    #[inline]
    pub fn contains(&self, id: PieceId) -> bool {
        let (word, bit) = word_and_bit(id);
        self.len > 0 && self.words.get(&word).is_some_and(|bits| bits & bit != 0)
    }

    /// Whether it is new.
    pub fn insert(&mut self, id: PieceId) -> bool {
        self.insert_bits(word_and_bit(id))
    }

    /// Whether any is new.
    fn insert_bits(&mut self, (word, given): (u32, u32)) -> bool {
        if given == 0 {
            return false;
        }
        let bits = self.words.entry(word).or_default();
        let new = given & !*bits;
        *bits |= new;
        self.len += new.count_ones() as usize;
        new != 0
    }

    /// Whether it was there.
    pub fn remove(&mut self, id: PieceId) -> bool {
        let (word, bit) = word_and_bit(id);
        let Some(bits) = self.words.get_mut(&word).filter(|bits| **bits & bit != 0) else { return false };
        *bits &= !bit;
        self.len -= 1;
        if *bits == 0 {
            self.words.remove(&word);
        }
        true
    }

    /// In no set order.
    pub fn iter(&self) -> impl Iterator<Item = PieceId> {
        self.words.iter().flat_map(|(&word, &bits)| {
            let remaining = std::iter::successors(Some(bits), |bits| Some(bits & (bits - 1)).filter(|&rest| rest != 0));
            remaining.map(move |bits| word * u32::BITS + bits.trailing_zeros())
        })
    }

    /// Ascending, so that hash order reaches no result.
    pub fn sorted(&self) -> Vec<PieceId> {
        let mut ids: Vec<PieceId> = self.iter().collect();
        ids.sort_unstable();
        ids
    }
}

impl Extend<PieceId> for IdSet {
    fn extend<I: IntoIterator<Item = PieceId>>(&mut self, ids: I) {
        // The ids of one word are gathered, so that it is looked up once for them.
        let mut gathered = (0, 0);
        for (word, bit) in ids.into_iter().map(word_and_bit) {
            if word != gathered.0 {
                self.insert_bits(std::mem::replace(&mut gathered, (word, 0)));
            }
            gathered.1 |= bit;
        }
        self.insert_bits(gathered);
    }
}

impl FromIterator<PieceId> for IdSet {
    fn from_iter<I: IntoIterator<Item = PieceId>>(ids: I) -> Self {
        let mut set = Self::default();
        set.extend(ids);
        set
    }
}

const RUN: u32 = 8;
const UNLABELLED: u32 = u32::MAX;

/// A number for some ids, which is given once.
#[derive(Default)]
pub struct IdLabels(FxHashMap<u32, [u32; RUN as usize]>);

impl IdLabels {
    #[inline]
    pub fn get(&self, id: PieceId) -> Option<u32> {
        self.0.get(&(id / RUN)).map(|run| run[(id % RUN) as usize]).filter(|&label| label != UNLABELLED)
    }

    pub fn insert(&mut self, id: PieceId, label: u32) {
        self.0.entry(id / RUN).or_insert([UNLABELLED; RUN as usize])[(id % RUN) as usize] = label;
    }

    /// In no set order.
    pub fn iter(&self) -> impl Iterator<Item = (PieceId, u32)> {
        let all = self.0.iter().flat_map(|(&run, &labels)| (0..RUN).map(move |place| run * RUN + place).zip(labels));
        all.filter(|&(_, label)| label != UNLABELLED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_at_the_ends_of_words_and_of_the_range_are_kept_apart() {
        let ids = [0, 7, 8, 31, 32, 1000, u32::MAX - 1, u32::MAX];
        let (mut set, mut labels) = (IdSet::from_iter(ids), IdLabels::default());
        assert_eq!((set.sorted(), set.len()), (ids.to_vec(), ids.len()));
        for id in ids {
            labels.insert(id, id / 2);
            assert!(!set.insert(id) && set.remove(id) && !set.contains(id) && !set.remove(id));
        }
        assert!(set.is_empty());
        let mut labelled: Vec<_> = labels.iter().collect();
        labelled.sort_unstable();
        assert_eq!((labelled, labels.get(1)), (ids.map(|id| (id, id / 2)).to_vec(), None));
    }
}
