//! Whether a move carries on the list before it, opens another, or is only talk or a picture.

use super::game::Game;
use super::list::{Colons, List, Pause};
use crate::puzzle::Disk;
use crate::read::{Claim, Form, Gap, Liberties, Said, Spot, Style};

/// What to do with a move that follows this list.
pub(super) enum Fit {
    Add,
    /// It is no move after all.
    Ignore(Liberties),
    NewList,
}

impl List {
    /// Whether a move belongs to this list.
    pub fn fit(&mut self, game: &Game<'_>, said: &Said) -> Fit {
        if self.seen == 0 {
            return if self.pause == Pause::None { Fit::Add } else { Fit::NewList };
        }
        let next_in_order = said.step.is_some() && said.step == self.step.map(|step| step.wrapping_add(1));
        if self.gap_after == self.seen {
            // Nothing was left out if the numbers run on, or if words only announced this move.
            let follows = next_in_order && said.step == Some(self.seen + 1) || self.gap == Some(Gap::Hint);
            if follows && self.player.allows(game, &said.claim) != Some(false) {
                (self.gap, self.gap_after, self.liberties) = (None, 0, self.liberties | Liberties::PROSE);
            }
        }
        let alive = self.gap.is_none() && !self.player.has_stopped();
        let allowed = self.player.allows(game, &said.claim);
        let goes_on = alive && allowed == Some(true);
        if self.restates(said) && !goes_on {
            self.step = said.step.or(self.step);
            (self.last.style, self.last.mention) = (said.style, said.mention);
            return Fit::Ignore(Liberties::RESTATED);
        }
        if said.form == Form::Numbers
            && !self.only_numbers
            && self.pause < Pause::Break
            && (!goes_on || self.shows_a_stack(said))
        {
            return Fit::Ignore(Liberties::PICTURE);
        }
        if said.mention && !self.only_mentions && !(next_in_order && said.style == self.last.style) {
            // A move that is plainly made counts even if it is illegal. One that is only talked of must fit.
            let is_made = goes_on || said.firm && alive && self.pause < Pause::Break;
            return if is_made && !self.player.is_seen_at_goal(game) {
                Fit::Add
            } else {
                Fit::Ignore(Liberties::ASIDE)
            };
        }
        let restarts = self.restarts(game, said);
        let turns_plain = (self.only_mentions && !said.mention)
            || (self.only_numbers && said.form != Form::Numbers && self.seen <= 8);
        let doubtful = (self.lead.is_excerpt() || self.is_outline())
            && (self.pause > Pause::None || said.style != self.last.style);
        if !(restarts || self.pause == Pause::Break || doubtful || (turns_plain && !next_in_order)) {
            return Fit::Add;
        }
        // A list that is told in parts is one list, as long as each part could not stand alone.
        let is_next_part = self.pause == Pause::Part && goes_on;
        let opens = game.can_open(&said.claim)
            && !is_next_part
            && said.step.is_none_or(|step| step <= 1 || said.style != self.last.style && !self.continues_at(step));
        let must_end =
            self.player.is_seen_at_goal(game) || (restarts && self.pause == Pause::None) || self.is_outline();
        if opens || must_end || (alive && allowed == Some(false) && !next_in_order) {
            return Fit::NewList;
        }
        self.liberties |= Liberties::JOINED.when(self.pause > Pause::None);
        Fit::Add
    }

    fn continues_at(&self, step: u64) -> bool {
        step == self.seen + 1
    }

    /// Whether a move is the one that a heading or a sentence has just announced.
    fn restates(&self, said: &Said) -> bool {
        let (this, last) = (&said.claim, &self.last.claim);
        let moved = last.disk.or(self.player.play.last.map(|step| step.disk));
        let agree = |one: Spot, other: Spot| one == other || one == Spot::Unsaid || other == Spot::Unsaid;
        let same = this.to == last.to && this.to != Spot::Unsaid && agree(this.from, last.from);
        let same = same && this.disk.zip(moved).map_or(this.from == last.from, |(one, other)| one == other);
        let set_apart = |said: &Said| said.mention || matches!(said.style, Style::Heading | Style::Titled);
        let differs = (said.style, said.mention) != (self.last.style, self.last.mention);
        let announced = differs && (set_apart(&self.last) || said.mention || said.style == Style::Bullet);
        // With one move so far, the same move again may as well open another list.
        same && (announced || said.form != self.last.form) && (self.seen > 1 || self.pause == Pause::None)
    }

    /// Whether a row of numbers spells out the disks on some peg.
    fn shows_a_stack(&self, said: &Said) -> bool {
        let names = |spot, disk: &Disk| match spot {
            Spot::Number(number) => u32::from(number) == disk.0,
            Spot::Peg(peg) => (0..=1).contains(&(i64::from(disk.0) - i64::from(peg.0))),
            _ => false,
        };
        self.player.play.board.stacks().iter().any(|stack| match (&stack[..], said.claim.disk) {
            ([from, to], None) => names(said.claim.from, from) && names(said.claim.to, to),
            ([disk, from, to], Some(said_disk)) => {
                *disk == said_disk && names(said.claim.from, from) && names(said.claim.to, to)
            }
            _ => false,
        })
    }

    /// Whether the numbering starts again at this move.
    fn restarts(&mut self, game: &Game<'_>, said: &Said) -> bool {
        let Some(step) = said.step else { return false };
        let as_disk = Claim { disk: u32::try_from(step).ok().map(Disk), ..said.claim };
        // `Move 1: C to B` straight after `Move 2: A to B` names a disk, and starts nothing again.
        let follows_title = (said.style, self.last.style, self.pause) == (Style::Titled, Style::Titled, Pause::None);
        if follows_title && said.claim.disk.is_none() && self.player.allows(game, &as_disk) == Some(true) {
            return false;
        }
        if said.style == Style::Colon && said.claim.disk.is_none() && self.colons != Colons::Steps {
            match (self.colons, step == self.seen + 1, self.player.allows(game, &as_disk) != Some(false)) {
                (Colons::Disks, ..) => return false,
                (_, true, true) => {}
                (_, false, allowed) if self.pause == Pause::None && (allowed || step < self.seen + 1) => {
                    self.colons = Colons::Disks;
                    return false;
                }
                _ => self.colons = Colons::Steps,
            }
        } else if said.style == Style::Colon {
            self.colons = Colons::Steps;
        }
        // Markdown lets every item be numbered 1.
        step <= 1 && self.step.is_none_or(|last| step < last || (step == last && self.pause > Pause::None))
    }
}
