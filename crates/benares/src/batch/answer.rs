//! One answer as it was saved, which may be a whole conversation, or by mistake a log of many trials.

use std::io::Read;

use super::conversation::Conversation;
use super::error::RecordError;
use crate::check::{CheckError, CheckOptions, Checker, Report};
use crate::setup::Setup;
use crate::table::{MAX_RECORD_BYTES, RowError};
use crate::trials::{holds_several_trials, opens_log};

/// So much of a stream shows what kind of text it is.
const OPENING_BYTES: usize = 64 << 10;

impl Checker {
    /// Judges what the model last said, or if the options ask for all turns, the game that they make.
    pub fn check_conversation(
        &self,
        setup: &Setup,
        conversation: &Conversation,
        options: &CheckOptions,
    ) -> Result<Report, CheckError> {
        match options.all_turns {
            true => self.check_turns(setup, &conversation.model_turns(), options),
            false => self.check(setup, conversation.last_answer(), options),
        }
    }

    /// As [`Checker::check`], but a text that is a [`Conversation`] is judged as one, and a log of several
    /// trials, which is for a [`LogReader`](crate::LogReader), is refused.
    pub fn check_answer(
        &self,
        setup: &Setup,
        text: impl AsRef<[u8]>,
        options: &CheckOptions,
    ) -> Result<Report, RecordError> {
        if holds_several_trials(text.as_ref()) {
            return Err(RecordError::SeveralTrials);
        }
        self.check_response(setup, text.as_ref(), options)
    }

    pub(super) fn check_response(
        &self,
        setup: &Setup,
        text: &[u8],
        options: &CheckOptions,
    ) -> Result<Report, RecordError> {
        Ok(match Conversation::from_text(text)? {
            Some(conversation) => self.check_conversation(setup, &conversation, options)?,
            None => self.check(setup, text, options)?,
        })
    }

    /// As [`Checker::check_answer`], for a file in UTF-8. A plain answer streams, as in [`Checker::check_stream`].
    pub fn check_answer_file(
        &self,
        setup: &Setup,
        mut file: impl Read,
        options: &CheckOptions,
    ) -> Result<Report, RecordError> {
        let mut text = Vec::new();
        let mut fill = |text: &mut Vec<u8>, bytes: usize| {
            let more = file.by_ref().take((bytes - text.len()) as u64).read_to_end(text);
            more.map(|_| text.len() < bytes).map_err(|error| CheckError::Io(error.into()))
        };
        let mut is_whole = fill(&mut text, OPENING_BYTES)?;
        let is_conversation = Conversation::opens(&text);
        if !is_whole && (is_conversation || opens_log(&text)) {
            is_whole = fill(&mut text, MAX_RECORD_BYTES + 1)?;
        }
        match is_whole {
            true => self.check_answer(setup, text, options),
            false if is_conversation => Err(RowError::TooLong.into()),
            false if holds_several_trials(&text) => Err(RecordError::SeveralTrials),
            false => Ok(self.check_stream(setup, text.chain(file), options)?),
        }
    }
}
