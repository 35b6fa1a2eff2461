//! Settles what each slot means, once for all lines of a form.
//!
//! A number that counts by one is the step, and a slot that never changes is a word, if the move can do without them.
//! Markers place the rest, and where there are none the order is disk, from, to.

use arrayvec::ArrayVec;
use hashbrown::HashMap;

use super::claim::{Beneath, Claim, PegRef};
use super::entry::{Content, Entry, Lead};
use super::phrase::{MOST_SLOTS, Phrase, Tone};
use super::repairs::TextRepairs;
use super::token::{Side, Slot};
use super::vocabulary::Vocabulary;
use crate::puzzle::{Disk, Peg};

/// Roles that so many lines have settled hold for the later lines of their form.
const SETTLED: usize = 8;

/// What the slots of one form mean.
#[derive(Clone, Copy, Default)]
struct FormRoles {
    /// A bit for each slot that is no part of the move.
    ignored: u8,
    /// The slot that counts the steps, and whether it counts up (1) or down (-1).
    step: Option<(usize, i64)>,
}

/// What a text has settled so far.
pub(super) struct Roles<'a> {
    vocabulary: &'a Vocabulary,
    forms: HashMap<u64, FormRoles>,
    /// A bit for each letter that markers show to be a peg.
    letters: u32,
    /// Some action names a disk as a place, so a peg in that place is the bare peg.
    has_disks_as_places: bool,
}

impl<'a> Roles<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Roles<'a> {
        Roles { vocabulary, forms: HashMap::new(), letters: 0, has_disks_as_places: false }
    }

    /// Settles every phrase among some entries.
    pub fn settle(&mut self, entries: &mut [Entry]) {
        let is_open = |index: &usize| matches!(entries[*index].content, Content::Unsettled);
        let order: Vec<usize> = (0..entries.len()).filter(is_open).collect();
        if order.is_empty() {
            return;
        }
        self.letters = 0;
        order.iter().for_each(|&index| self.learn(&entries[index].phrase));
        let mut by_form: Vec<(u64, usize)> = order.iter().map(|&index| (entries[index].form(), index)).collect();
        by_form.sort_unstable();
        let groups = || by_form.chunk_by(|a, b| a.0 == b.0);
        let span = |group: &[(u64, usize)]| group[0].1..group[group.len() - 1].1;
        let is_worded = |group: &&[(u64, usize)]| group.len() > 2 && entries[group[0].1].phrase.is_marked();
        let worded = groups().filter(is_worded).max_by_key(|group| group.len()).map_or(0..0, span);
        let most = groups().map(<[_]>::len).max().unwrap_or(0);
        for pair in order.windows(2) {
            if entries[pair[0]].form() == entries[pair[1]].form() {
                (entries[pair[0]].is_regular, entries[pair[1]].is_regular) = (true, true);
            }
        }
        for group in groups() {
            let phrases: Vec<&Phrase> = group.iter().map(|&(_, index)| &entries[index].phrase).collect();
            let roles = self
                .forms
                .get(&group[0].0)
                .copied()
                .unwrap_or_else(|| self.roles(&phrases, entries[group[0].1].shape.lead));
            // Calls that a program traces between the moves that it prints are no moves.
            let (first, own) = (phrases[0], span(group));
            let is_trace = !first.is_marked()
                && !first.is_action
                && first.words != 0
                && own.start < worded.end
                && worded.start < own.end
                && group.len() > 1;
            if group.len() >= SETTLED {
                self.forms.insert(group[0].0, roles);
            }
            let labels_are_disks = self.are_disks(group.iter().map(|&(_, index)| entries[index].label));
            for &(_, index) in group {
                let entry = &mut entries[index];
                entry.is_regular |= group.len() > 1 && !entry.phrase.needs_repeating;
                if group.len() == most && most > 2 && entry.phrase.tone == Tone::Aim {
                    entry.phrase.tone = Tone::Told;
                }
                self.apply(entry, roles);
                if let (Content::Move(claim @ Claim { disk: None, .. }), true) = (&mut entry.content, labels_are_disks)
                {
                    claim.disk = entry.label.take().map(|label| Disk(label as u32));
                }
                if is_trace {
                    entry.content = Content::Talk;
                }
            }
        }
    }

    /// Settles one more line of a form that is settled, or a line that stands alone.
    pub fn settle_one(&mut self, entry: &mut Entry) {
        if matches!(entry.content, Content::Unsettled) {
            self.learn(&entry.phrase);
            let roles = self.forms.get(&entry.form()).copied();
            entry.is_regular = roles.is_some();
            self.apply(entry, roles.unwrap_or_default());
        }
    }

    fn learn(&mut self, phrase: &Phrase) {
        let pegs =
            phrase.slots.iter().filter(|slot| slot.side != Side::Unmarked && slot.is_peg() && !phrase.is_several);
        self.letters = pegs.filter_map(|slot| slot.letter).fold(self.letters, |all, letter| all | 1 << (letter - b'A'));
        self.has_disks_as_places |= phrase.is_action && phrase.slots.iter().filter(|slot| slot.is_disk()).count() > 1;
    }

    fn roles(&self, phrases: &[&Phrase], lead: Lead) -> FormRoles {
        let mut roles = FormRoles::default();
        let slots = phrases.iter().map(|phrase| phrase.slots.len()).min().unwrap_or(0);
        for index in (0..slots).filter(|_| phrases.len() > 1 && slots > 2 && !phrases[0].is_action) {
            let column = || phrases.iter().map(|phrase| phrase.slots[index]);
            if column().any(|slot| slot.side != Side::Unmarked) {
                continue;
            }
            let ignored = roles.ignored | 1 << index;
            let rest = self.claim(phrases[0], ignored, true);
            let is_spare = rest.is_some();
            let numbers: Option<Vec<u64>> = column().map(|slot| slot.number.map(u64::from)).collect();
            // A step stands apart, unless another slot is the disk. In brackets, three slots are the disk and the pegs.
            let is_placed = (index == 0 || phrases[0].words != 0)
                && (phrases[0].slots[index].is_apart
                    || phrases[0].words == 0
                    || rest.is_some_and(|claim| claim.disk.is_some()))
                && (lead != Lead::Element || slots > 3);
            if is_spare
                && is_placed
                && roles.step.is_none()
                && let Some(direction) = numbers.and_then(|numbers| self.direction(&numbers))
            {
                roles = FormRoles { ignored, step: Some((index, direction)) };
            } else if column().all(|slot| slot == phrases[0].slots[index])
                && !phrases[0].is_marked()
                && self.claim(phrases[0], roles.ignored, true).is_none()
            {
                roles.ignored = ignored;
            }
        }
        roles
    }

    /// Whether the numbers before some lines are those of disks, as in 1, 2, 1, 3, 1, since no list starts so often.
    fn are_disks(&self, labels: impl ExactSizeIterator<Item = Option<i64>>) -> bool {
        let is_disk = |label: &i64| (1..=self.vocabulary.disk_count as i64).contains(label);
        let labels: Option<Vec<i64>> =
            (labels.len() > 4).then(|| labels.map(|label| label.filter(is_disk)).collect()).flatten();
        labels.is_some_and(|labels| labels.windows(2).all(|pair| (pair[0] == 1) != (pair[1] == 1)))
    }

    /// 1 if the numbers count up, and -1 if they count down. A few slips and fresh starts are allowed.
    fn direction(&self, numbers: &[u64]) -> Option<i64> {
        let steps = || numbers.windows(2).map(|pair| pair[1].wrapping_sub(pair[0]) as i64);
        let passes_the_disks = numbers[numbers.len() - 1] > self.vocabulary.disk_count && steps().all(|step| step > 0);
        let mostly = |direction: &i64| 3 * steps().filter(|step| step == direction).count() > 2 * steps().len();
        [1, -1]
            .into_iter()
            .find(|direction| mostly(direction) && (*direction > 0 || numbers.len() > 2))
            .or(passes_the_disks.then_some(1))
    }

    fn apply(&self, entry: &mut Entry, roles: FormRoles) {
        let phrase = &entry.phrase;
        if let Some((index, direction)) = roles.step {
            entry.label = entry.label.or(phrase
                .slots
                .get(index)
                .and_then(|slot| slot.number)
                .map(|number| direction * i64::from(number)));
            entry.repairs |= TextRepairs::NUMBERING;
        }
        let claim = self.claim(
            phrase,
            roles.ignored,
            entry.is_regular || phrase.tone == Tone::Plain && !phrase.may_open_with_step,
        );
        let is_unproved =
            phrase.needs_repeating && !entry.is_regular && phrase.words != 0 && entry.shape.lead != Lead::Element;
        let is_begun = phrase.tone <= Tone::Ordered
            && (phrase.is_spoilt || phrase.has(Side::From))
            && phrase.slots.iter().any(|slot| {
                !matches!(slot.peg, PegRef::Other(_)) && slot.number.is_none() | (slot.side != Side::Unmarked)
            });
        entry.content = match claim {
            _ if phrase.is_several => Content::Several,
            _ if let Some(count) = phrase.count.filter(|_| !entry.is_regular && entry.shape.lead == Lead::Nothing) => {
                Content::Count(count)
            }
            Some(claim) if !phrase.is_spoilt && !is_unproved => Content::Move(claim),
            _ if is_begun && phrase.is_cut => Content::CutOff,
            _ if is_begun && (claim.is_none() || phrase.is_spoilt || !phrase.is_marked()) => Content::Garbled,
            _ => Content::Talk,
        };
    }

    /// The move of a phrase, without the slots that are ignored. `trusts_numbers` lets a number with no noun be the disk.
    fn claim(&self, phrase: &Phrase, ignored: u8, trusts_numbers: bool) -> Option<Claim> {
        let kept = phrase.slots.iter().enumerate().filter(|(index, _)| ignored & 1 << index == 0);
        let slots: ArrayVec<Slot, MOST_SLOTS> = kept.map(|(_, &slot)| self.by_initial(slot)).collect();
        if phrase.is_action {
            return self.action(&slots);
        }
        let on = |side: Side| slots.iter().filter(move |slot| slot.side == side);
        let mut unmarked: ArrayVec<&Slot, MOST_SLOTS> = on(Side::Unmarked).collect();
        let (from, to) = if phrase.is_marked() {
            let (from, to) = match (phrase.has(Side::From), phrase.has(Side::To)) {
                (false, true) => (Side::On, Side::To),
                (_, false) => (Side::From, Side::On),
                (true, true) => (Side::From, Side::To),
            };
            (place(on(from)), place(on(to))?)
        } else {
            let pegs = unmarked_pegs(&slots, phrase.words == 0)?;
            unmarked.retain(|slot| !pegs.iter().flatten().any(|peg| std::ptr::eq(*peg, *slot)));
            (pegs[0], pegs[1]?)
        };
        let is_number = |slot: &&&Slot| slot.disk.is_some() && (trusts_numbers || slot.number.is_none());
        let is_letter = |slot: &&&Slot| {
            slot.letter.is_some()
                && phrase.tone == Tone::Plain
                && phrase.has(Side::From)
                && matches!(slot.peg, PegRef::Other(_))
        };
        let mover = unmarked
            .iter()
            .rfind(|slot| slot.is_disk())
            .or_else(|| unmarked.iter().rfind(is_number))
            .or_else(|| unmarked.iter().rfind(is_letter));
        let beneath = |slot: Option<&Slot>| {
            slot.filter(|slot| slot.is_disk()).map(|slot| Beneath { disk: slot.disk, peg: PegRef::Unsaid })
        };
        let (leaves, onto) = (beneath(from), beneath(Some(to)));
        let claim = Claim {
            disk: mover.and_then(|slot| slot.disk),
            letter: mover.filter(|slot| slot.disk.is_none()).and_then(|slot| slot.letter),
            from: from.map_or(PegRef::Unsaid, |slot| slot.peg),
            to: to.peg,
            leaves,
            onto,
        };
        let is_said = [leaves, onto].iter().flatten().all(|beneath| beneath.disk.is_some());
        (is_said && (claim.disk.is_some() || from.is_some_and(Slot::can_be_peg))).then_some(claim)
    }

    /// The first disk moves. Two more arguments are what it leaves and what it lands on; of more, the pegs count.
    fn action(&self, slots: &[Slot]) -> Option<Claim> {
        let mover = slots.iter().position(Slot::is_disk)?;
        let places: ArrayVec<&Slot, MOST_SLOTS> =
            slots.iter().enumerate().filter(|&(index, _)| index != mover).map(|(_, slot)| slot).collect();
        let pegs: ArrayVec<PegRef, MOST_SLOTS> =
            places.iter().filter(|slot| slot.can_be_peg()).map(|slot| slot.peg).collect();
        let claim = Claim { disk: slots[mover].disk, ..Claim::default() };
        let beneath = |slot: &Slot| Some(Beneath { disk: slot.disk, peg: slot.peg });
        match (&places[..], &pegs[..]) {
            (&[leaves, onto], _) if self.has_disks_as_places => {
                Some(Claim { leaves: beneath(leaves), onto: beneath(onto), ..claim })
            }
            (_, &[from, .., to]) => Some(Claim { from, to, ..claim }),
            _ => None,
        }
    }

    /// Reads a letter as an initial, where the letters of the text are those of the places or of the roles.
    fn by_initial(&self, slot: Slot) -> Slot {
        if self.letters == 0 || slot.letter.is_none() {
            return slot;
        }
        let has = |letters: &str| letters.bytes().any(|letter| self.letters & 1 << (letter - b'A') != 0);
        let is_other = |letter: &str| {
            has(letter)
                && self.vocabulary.peg(letter).is_none()
                && self.vocabulary.peg_of_initial(letter.as_bytes()[0].into()).is_none()
        };
        let Some(letter) =
            slot.letter.filter(|_| slot.is_peg() && self.vocabulary.peg_count == 3 && !self.vocabulary.own_names_only)
        else {
            return slot;
        };
        let peg = match letter {
            _ if !has("LS") => return slot,
            b'L' | b'M' | b'C' | b'R' if (is_other("L") || is_other("R")) && has("L") && !has("AB") => {
                PegRef::Peg(Peg(u8::from(letter != b'L') + u8::from(letter == b'R')))
            }
            _ if !(is_other("S") && has("DT")) || has("BC") => return slot,
            b'S' => PegRef::Source,
            b'D' => PegRef::Target,
            b'T' if !has("D") => PegRef::Target,
            b'A' | b'H' | b'I' | b'T' => PegRef::Spare,
            _ => return slot,
        };
        Slot { peg, ..slot }
    }
}

/// Of the slots on one side, the peg; failing that, the disk that stands for it.
fn place<'s>(slots: impl Iterator<Item = &'s Slot> + Clone) -> Option<&'s Slot> {
    slots.clone().find(|slot| slot.can_be_peg()).or_else(|| slots.clone().next())
}

/// From and to, where markers do not give both. Only a line of no words may leave out the first.
fn unmarked_pegs(slots: &[Slot], is_bare: bool) -> Option<[Option<&Slot>; 2]> {
    let sure: ArrayVec<&Slot, MOST_SLOTS> = slots.iter().filter(|slot| slot.is_peg()).collect();
    let possible: ArrayVec<&Slot, MOST_SLOTS> = slots.iter().filter(|slot| slot.can_be_peg()).collect();
    match (&sure[..], &possible[..]) {
        (&[from, to], _) if slots.len() <= 4 => Some([Some(from), Some(to)]),
        (&[to], _)
            if is_bare
                && slots.len() == 2
                && slots[0].disk.is_some()
                && slots.iter().all(|slot| slot.side == Side::Unmarked) =>
        {
            Some([None, Some(to)])
        }
        (&[], &[from, to]) if slots.len() <= 3 => Some([Some(from), Some(to)]),
        (&[], &[first, from, to]) if slots.len() == 3 && first.side == Side::Unmarked => Some([Some(from), Some(to)]),
        _ => None,
    }
}
