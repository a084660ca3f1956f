//! Text for people: styles, short paths, and messages on standard error.

use std::borrow::Cow;
use std::io::Write;
use std::path::MAIN_SEPARATOR;
use std::sync::LazyLock;

use anstyle::{AnsiColor, Style};
use ferroloader::printable;

use crate::json::Place;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

static WORKING_DIRECTORY: LazyLock<Option<String>> = LazyLock::new(|| {
    let directory = std::env::current_dir().ok()?;
    Some(format!("{}{MAIN_SEPARATOR}", directory.display()))
});

/// Text that starts with a path, with that path made relative if it is below the working directory.
pub fn shortened(text: &str) -> &str {
    let relative = WORKING_DIRECTORY
        .as_ref()
        .and_then(|start| text.strip_prefix(start));
    relative.unwrap_or(text)
}

/// Where a copy is: its element, and its entry if that is not simply its name.
pub fn whereabouts(place: &Place) -> Cow<'_, str> {
    let element = printable(shortened(&place.element));
    if place.entry == place.name {
        return element;
    }
    format!("{element} ({})", printable(&place.entry)).into()
}

/// `1 entry`, `2 entries`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub fn warning(message: &str) {
    tell(DOUBTFUL, "warning", message);
}

pub fn error(message: &str) {
    tell(BAD, "error", message);
}

fn tell(style: Style, label: &str, message: &str) {
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(
        anstream::stderr(),
        "{style}{label}:{style:#} {}",
        printable(message)
    );
}
