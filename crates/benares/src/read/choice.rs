//! Which attempt is the answer.

use super::attempt::{Attempt, Kind};

/// Whether a later attempt is judged in place of the best before it.
fn displaces<P>(later: &Attempt<P>, best: &Attempt<P>) -> bool {
    let is_whole = |attempt: &Attempt<P>| attempt.gap.is_none() && !attempt.is_example;
    let is_fragment = 2 * later.moves < best.moves || later.is_remark && later.moves < best.moves;
    match () {
        _ if later.starts_late != best.starts_late && later.kind.min(best.kind) > Kind::Prose => best.starts_late,
        _ if later.replaces_earlier && is_whole(later) && later.kind >= best.kind.min(Kind::Lines) => true,
        _ if later.replaces_earlier
            && is_whole(later)
            && later.last.tone == Default::default()
            && best.kind < Kind::Brackets =>
        {
            true
        }
        // An abridged list or an example wins only by being longer.
        _ if is_whole(later) != is_whole(best) && later.kind.min(best.kind) > Kind::Prose => {
            later.moves + u64::from(is_whole(later)) > best.moves
        }
        _ if later.kind != best.kind => later.kind > best.kind,
        _ => !is_fragment,
    }
}

/// The best attempt of a stretch of text so far.
pub(super) struct Best<P>(pub Option<Box<Attempt<P>>>);

/// Keeps the attempts that may yet be the answer.
pub(super) struct Choice<P> {
    outside: Best<P>,
    /// The best of the answer block that is open, and of the last that was closed.
    open: Option<Best<P>>,
    closed: Option<Best<P>>,
    pub attempts: u64,
}

impl<P> Choice<P> {
    pub fn new() -> Choice<P> {
        Choice { outside: Best(None), open: None, closed: None, attempts: 0 }
    }

    pub fn offer(&mut self, attempt: Box<Attempt<P>>) {
        self.attempts += 1;
        let Best(best) = self.open.as_mut().unwrap_or(&mut self.outside);
        if best.as_ref().is_none_or(|best| displaces(&attempt, best)) {
            *best = Some(attempt);
        }
    }

    pub fn open_answer(&mut self) {
        self.open = Some(Best(None));
    }

    pub fn close_answer(&mut self) {
        if let Some(block) = self.open.take() {
            self.closed = Some(block);
        }
    }

    /// The answer, and whether it is that of a block. A block that never closes counts only if it holds a list.
    pub fn finish(self, needs_closed_block: bool) -> (Option<Box<Attempt<P>>>, bool) {
        let open = self.open.filter(|block| block.0.is_some() && !needs_closed_block);
        match open.or(self.closed) {
            Some(Best(answer)) => (answer, true),
            None => (self.outside.0.filter(|_| !needs_closed_block), false),
        }
    }
}
