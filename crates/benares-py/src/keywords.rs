//! How Python names the library's settings in a message.

use benares::{Assumption, FrontEnd, Message, Setting};

/// `peg_names=`, and `peg_names="0,1,2"`.
pub struct KeywordNames;

impl FrontEnd for KeywordNames {
    fn name(&self, setting: Setting) -> Option<String> {
        Some(format!("{}=", self.subject(setting)))
    }

    fn with_value(&self, setting: Setting, value: &str) -> Option<String> {
        let keyword = self.subject(setting);
        let is_integer = value.parse::<u64>().is_ok_and(|number| number.to_string() == value);
        Some(if is_integer { format!("{keyword}={value}") } else { format!("{keyword}={value:?}") })
    }

    fn subject(&self, setting: Setting) -> String {
        match setting {
            Setting::From => "from_".into(),
            _ => setting.key().into(),
        }
    }
}

/// What was assumed in reading some options, as texts to warn with.
pub fn notes(assumption: Option<Assumption>) -> Vec<String> {
    assumption.iter().map(|assumption| assumption.word(&KeywordNames)).collect()
}
