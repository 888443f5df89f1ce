use super::Card;

/// Cards in no order, each as often as it was given.
pub struct Multiset(Vec<(Card, usize)>);

impl Multiset {
    /// Takes out one copy of `card`, and says whether there was one.
    pub fn take(&mut self, card: Card) -> bool {
        let Ok(at) = self.0.binary_search_by_key(&card, |&(card, _)| card) else { return false };
        let (_, left) = &mut self.0[at];
        if *left == 0 {
            return false;
        }
        *left -= 1;
        true
    }
}

impl FromIterator<Card> for Multiset {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let mut cards: Vec<Card> = cards.into_iter().collect();
        cards.sort_unstable();
        Self(cards.chunk_by(|a, b| a == b).map(|copies| (copies[0], copies.len())).collect())
    }
}
