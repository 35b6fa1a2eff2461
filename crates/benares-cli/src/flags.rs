//! How the command names the library's settings in a message.

use benares::{FrontEnd, Setting};

/// `--peg-names`, and `--peg-names 0,1,2`.
pub struct Flags;

impl FrontEnd for Flags {
    fn name(&self, setting: Setting) -> Option<String> {
        Some(format!("--{}", setting.key().replace('_', "-")))
    }

    fn with_value(&self, setting: Setting, value: &str) -> Option<String> {
        let is_plain = value.chars().all(|c| c.is_alphanumeric() || ",.:+-_^…".contains(c));
        let value = if is_plain { value.into() } else { format!("'{}'", value.replace('\'', r"'\''")) };
        self.name(setting).map(|flag| format!("{flag} {value}"))
    }
}
