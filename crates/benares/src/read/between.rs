//! What has come between one move and the next, and how it bears on the list if that goes on.

use super::attempt::{Attempt, Gap};
use super::claim::{Claim, Excerpt, Flaw, Player};
use super::entry::Entry;
use super::markers::Cues;
use super::repairs::TextRepairs;
use crate::puzzle::Disk;

/// Words such as "final answer" bear on a list that starts within so many lines of talk.
const REACH_OF_RESTART: usize = 3;

/// What has come since the last move.
#[derive(Default)]
pub(super) struct Between {
    pub talk: usize,
    pub has_blank: bool,
    /// The cues of all the talk, and of its last line.
    pub cues: Cues,
    pub near: Cues,
    /// The lines of talk since words such as "final answer".
    pub since_restart: usize,
    /// A title names the move of several disks, or of one.
    pub has_title: bool,
    pub has_gap: bool,
    /// The number of a step that stands on a line with no move.
    pub label: Option<(i64, Excerpt)>,
    /// What stops the list, if it goes on.
    pub flaw: Option<(Flaw, Excerpt)>,
    pub mentions: Vec<(Claim, Excerpt)>,
    /// The disk that a line has announced for the next move.
    pub announced: Option<Disk>,
    pub has_position: bool,
}

impl Between {
    pub fn add_talk(&mut self, entry: &Entry) {
        if entry.repairs != TextRepairs::FENCE {
            self.since_restart = if entry.cues.contains(Cues::RESTART) { 0 } else { self.since_restart + 1 };
            self.near = entry.cues;
        }
        self.cues |= entry.cues;
        if self.since_restart > REACH_OF_RESTART {
            self.cues -= Cues::RESTART;
        }
        self.talk += 1;
        if let Some(label) = entry.label {
            self.label = Some((label, entry.excerpt.clone()));
        }
    }

    /// Settles what came between the list's last move and this one.
    pub fn resume<P: Player>(&mut self, list: &mut Attempt<P>, entry: &Entry, is_new_part: bool) {
        let skipped =
            list.label.zip(entry.label).filter(|&(last, label)| label > last + 1 + list.unlabelled && !is_new_part);
        let counts_moves = list.runs_on(entry) && list.label == Some(list.moves as i64);
        if self.has_gap && counts_moves && list.gap == Some(Gap::Ellipsis) {
            list.gap = None;
        }
        let lost = self
            .label
            .take()
            .filter(|(label, _)| skipped.is_some_and(|(last, next)| (last + 1, next - 1) == (*label, *label)));
        if let Some((flaw, at)) = self.flaw.take().or(lost.map(|(_, at)| (Flaw::Garbled, at))) {
            list.stop(flaw, &at);
        } else if self.has_gap && !counts_moves || skipped.is_some() && self.talk > 0 {
            list.gap.get_or_insert(Gap::Ellipsis);
        }
        self.mentions.drain(..).for_each(|(claim, at)| list.mention(claim, at));
        list.repairs.set(TextRepairs::JOINED, is_new_part || list.repairs.contains(TextRepairs::JOINED));
    }
}
