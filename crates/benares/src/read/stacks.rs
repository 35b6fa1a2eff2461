//! Positions in a text: a peg for each disk, stacks in brackets, or a peg a line.

use super::claim::{PegRef, StatedPosition};
use super::markers::Marker;
use super::token::Token;
use super::vocabulary::Vocabulary;
use crate::puzzle::{Disk, Peg};

/// The disks on one peg. Stacks that stand in order leave their peg unsaid.
pub(super) struct Stack {
    pub peg: PegRef,
    pub disks: Vec<Disk>,
}

/// The stacks that some tokens show, as in `A: [3, 2]  B: empty` or `[[3, 2], [], [1]]`.
pub(super) fn stacks(tokens: &[Token<'_>], vocabulary: &Vocabulary) -> Vec<Stack> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let named = title(tokens, at).map(|(peg, start)| (peg, start, true));
        let Some((peg, start, is_named)) =
            named.or((tokens[at].marker == Marker::Open).then_some((PegRef::Unsaid, at, false)))
        else {
            at += 1;
            continue;
        };
        match disks(tokens, start, is_named) {
            Some((disks, end)) => {
                found.push(Stack { peg, disks });
                at = end.max(at + 1);
            }
            None => at += 1,
        }
    }
    let is_named = |stack: &Stack| stack.peg != PegRef::Unsaid;
    let exists = |stack: &Stack| stack.disks.iter().all(|disk| (1..=vocabulary.disk_count).contains(&disk.0.into()));
    if found.iter().any(is_named) {
        found.retain(is_named);
    } else {
        // Brackets that each hold two or three numbers are moves, unless they hold every disk once.
        let is_short = found.iter().any(|stack| stack.disks.len() < 2);
        if found.len() != vocabulary.peg_count || !is_short && position(&found, vocabulary).pegs.is_empty() {
            found.clear();
        }
    }
    found.retain(exists);
    found
}

/// The peg that opens a stack here, and where its disks start.
fn title(tokens: &[Token<'_>], at: usize) -> Option<(PegRef, usize)> {
    let marker = |at: usize| tokens.get(at).map(|token| token.marker);
    let slot = tokens[at].slot.filter(|slot| slot.can_be_peg())?;
    let before = at.checked_sub(1).and_then(marker);
    let mut next = at + 1 + usize::from(marker(at + 1) == Some(Marker::Peg));
    if marker(next) == Some(Marker::Open)
        && let Some(close) = (next..next + 8).find(|&at| marker(at) == Some(Marker::Close))
        && marker(close + 1) == Some(Marker::Colon)
    {
        next = close + 1;
    }
    let is_number = slot.number.is_some() && !matches!(before, Some(Marker::Peg | Marker::Tower));
    let is_titled = match marker(next)? {
        Marker::Bar if at > 1 || at == 1 && before != Some(Marker::Peg) => false,
        Marker::Colon | Marker::Bar if is_number => {
            marker(next + 1) == Some(Marker::Open) && !matches!(before, Some(Marker::Move | Marker::Step))
        }
        Marker::Colon | Marker::Bar => true,
        _ => false,
    };
    (is_titled && matches!(slot.peg, PegRef::Peg(_) | PegRef::Number(_) | PegRef::Other(_)))
        .then_some((slot.peg, next + 1))
}

/// The disks of a stack, and where it ends.
fn disks(tokens: &[Token<'_>], start: usize, is_named: bool) -> Option<(Vec<Disk>, usize)> {
    let is_bracketed = tokens.get(start).is_some_and(|token| token.marker == Marker::Open);
    let (mut disks, mut at) = (Vec::new(), start + usize::from(is_bracketed));
    while let Some(token) = tokens.get(at).filter(|_| title(tokens, at).is_none() || !is_named) {
        match (token.slot, token.marker) {
            (_, Marker::Close) if is_bracketed => return Some((disks, at + 1)),
            (Some(slot), _)
                if slot.is_described && !is_bracketed && slot.is_disk() && tokens[at - 1].marker == Marker::Open => {}
            (Some(slot), _) if let Some(disk) = slot.disk => disks.push(disk),
            (_, Marker::Comma | Marker::Disk | Marker::Several | Marker::Filler | Marker::Junk) => {}
            (_, Marker::Open | Marker::Close | Marker::Dash | Marker::Bar | Marker::Peg | Marker::Arrow)
                if !is_bracketed => {}
            _ => return (!is_bracketed && !disks.is_empty() && token.slot.is_none()).then_some((disks, at)),
        }
        at += 1;
    }
    (!is_bracketed).then_some((disks, at))
}

/// The position that stacks make together.
pub(super) fn position(stacks: &[Stack], vocabulary: &Vocabulary) -> StatedPosition {
    let neighbours = || stacks.iter().flat_map(|stack| stack.disks.windows(2));
    let rising = neighbours().find(|pair| pair[0] < pair[1]).map(|pair| (pair[1], pair[0]));
    let falling = neighbours().find(|pair| pair[0] > pair[1]).map(|pair| (pair[0], pair[1]));
    let first = u16::from(stacks.iter().all(|stack| stack.peg != PegRef::Number(0)));
    let is_whole = stacks.iter().map(|stack| stack.disks.len() as u64).sum::<u64>() == vocabulary.disk_count;
    let mut pegs = vec![None; if is_whole { vocabulary.disk_count as usize } else { 0 }];
    for (stack, place) in stacks.iter().zip(Peg::each(vocabulary.peg_count)) {
        for disk in &stack.disks {
            if let Some(peg) = pegs.get_mut((disk.0 as usize).wrapping_sub(1)) {
                *peg = numbered(stack.peg, first, vocabulary).or(Some(place));
            }
        }
    }
    StatedPosition { pegs: pegs.into_iter().collect::<Option<_>>().unwrap_or_default(), rising, falling }
}

/// The position that gives a peg for each disk, where numbers count from `first`.
pub(super) fn listed_position(pegs: &[PegRef], first: u16, vocabulary: &Vocabulary) -> Option<StatedPosition> {
    let mut pegs: Vec<Peg> = pegs.iter().map(|&peg| numbered(peg, first, vocabulary)).collect::<Option<_>>()?;
    if !vocabulary.smallest_first {
        pegs.reverse();
    }
    (pegs.len() as u64 == vocabulary.disk_count).then_some(StatedPosition { pegs, rising: None, falling: None })
}

fn numbered(peg: PegRef, first: u16, vocabulary: &Vocabulary) -> Option<Peg> {
    match peg {
        PegRef::Peg(peg) => Some(peg),
        PegRef::Number(number) => number
            .checked_sub(first)
            .filter(|&index| usize::from(index) < vocabulary.peg_count)
            .map(|index| Peg(index as u8)),
        _ => None,
    }
}
