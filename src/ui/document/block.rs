//! The parts of a document: styled text that has not been wrapped, and choices that take a tap.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::app::Action;
use crate::ui::context::UiContext;
use nqueens_text::{Message, split_at_backticks};

pub enum Block {
    /// A title, and a short note beside it.
    Heading(RichText, RichText),
    Subheading(RichText),
    Paragraph(RichText),
    /// Lines of code. Each has the code and then its comment.
    Code(Vec<[RichText; 2]>),
    /// Rows of cells. The first row holds the headings of the columns.
    Table(Vec<Vec<RichText>>),
    /// Choices that each get a row of their own.
    List(Vec<Choice>),
    /// Short choices that share rows.
    Row(Vec<Choice>),
    /// Blocks that are shown only on a device that has a keyboard.
    ForKeyboard(Vec<Block>),
    Field(Field),
}

#[derive(Clone, Default)]
pub struct RichText(pub Vec<TextRun>);

#[derive(Clone)]
pub struct TextRun {
    pub text: String,
    pub style: Style,
    pub is_code: bool,
}

pub struct Choice {
    pub label: RichText,
    /// The choice is disabled if this is `None`.
    pub target: Option<Target>,
    pub is_selected: bool,
    /// The key that does the same, which is shown only on a device that has a keyboard.
    pub key: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Action(Action),
    /// A command of the web page, which the app knows nothing about.
    Page(String),
    /// A link to another page.
    Link(String),
}

/// A value that the user types or selects. The page's script keeps the value under `name`.
pub struct Field {
    pub name: &'static str,
    pub label: String,
    pub kind: FieldKind,
}

pub enum FieldKind {
    Line,
    Lines,
    /// A whole number, with its initial text.
    Number(String),
    /// The options, each with its value and its label.
    Select(Vec<(&'static str, &'static str)>),
    /// A text for the user to copy.
    ReadOnly(String),
}

impl RichText {
    pub fn styled(text: impl Into<String>, style: Style) -> RichText {
        RichText(vec![TextRun { text: text.into(), style, is_code: false }])
    }

    pub fn from_message(ui: UiContext, message: &Message, style: Style) -> RichText {
        let mut runs = Vec::new();
        for fragment in message.fragments(ui.prefs.lang) {
            let is_code = fragment.is_code;
            let (text, style) = ui.style_fragment(fragment, style);
            runs.push(TextRun { text, style, is_code });
        }
        RichText(runs)
    }

    /// Converts a text in which backticks enclose code.
    pub fn from_prose(ui: UiContext, text: &str, style: Style) -> RichText {
        let run = |(part, is_code): (&str, bool)| {
            let style = if is_code { ui.code_style(style) } else { style };
            TextRun { text: part.to_owned(), style, is_code }
        };
        RichText(split_at_backticks(text).into_iter().map(run).collect())
    }

    /// Returns this text, a space, and then `next`.
    pub fn followed_by(mut self, next: impl Into<RichText>) -> RichText {
        self.0.extend(RichText::from(" ").0);
        self.0.extend(next.into().0);
        self
    }
}

impl From<&str> for RichText {
    fn from(text: &str) -> RichText {
        RichText::styled(text, Style::new())
    }
}

impl From<String> for RichText {
    fn from(text: String) -> RichText {
        RichText::styled(text, Style::new())
    }
}

impl From<Line<'_>> for RichText {
    fn from(line: Line) -> RichText {
        let run = |span: &Span| TextRun {
            text: span.content.to_string(),
            style: line.style.patch(span.style),
            is_code: false,
        };
        RichText(line.spans.iter().map(run).collect())
    }
}

impl Choice {
    pub fn action(label: impl Into<RichText>, action: Action) -> Choice {
        Choice::new(label, Some(Target::Action(action)))
    }

    pub fn page_command(label: impl Into<RichText>, command: impl Into<String>) -> Choice {
        Choice::new(label, Some(Target::Page(command.into())))
    }

    pub fn new(label: impl Into<RichText>, target: Option<Target>) -> Choice {
        Choice { label: label.into(), target, is_selected: false, key: None }
    }

    pub fn selected_if(self, is_selected: bool) -> Choice {
        Choice { is_selected, ..self }
    }
}
