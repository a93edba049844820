//! Which parts follow a drag's move, so that it fits a frame. The first chart follows every move, the
//! other parts in sight take turns, and all catch up when the drag pauses or ends.

/// Parts are named by their selectors.
pub struct Turns {
    first_chart: Option<String>,
    others: Vec<String>,
    moves: usize,
}

impl Turns {
    /// Give only the parts that are in sight.
    pub fn new(first_chart: Option<String>, others: Vec<String>) -> Self {
        Self { first_chart, others, moves: 0 }
    }

    pub fn advance(&mut self) {
        self.moves += 1;
    }

    pub fn is_due(&self, part: &str) -> bool {
        let other = self.moves.checked_rem(self.others.len()).map(|turn| &self.others[turn]);
        self.first_chart.iter().chain(other).any(|due| due == part)
    }
}
