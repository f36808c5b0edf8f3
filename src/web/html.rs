//! Writes the blocks of a document as HTML. All text is escaped here.

use ratatui::buffer::Cell;
use ratatui::style::Modifier;

use crate::app::Action;
use crate::drawing::{Rgb, css_colour, escape_xml};
use crate::export::cell_colours;
use crate::ui::document::{Block, Choice, Field, FieldKind, RichText, Target, TextRun};

pub struct HtmlWriter {
    background: Rgb,
    /// The actions of the choices written so far. A button refers to its action by an index.
    pub actions: Vec<Action>,
}

impl HtmlWriter {
    pub fn new(background: Rgb) -> HtmlWriter {
        HtmlWriter { background, actions: Vec::new() }
    }

    pub fn blocks(&mut self, blocks: &[Block]) -> String {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Heading(title, note) => {
                format!("<p class=note>{}</p><h2>{}</h2>", self.text(note), self.text(title))
            }
            Block::Subheading(text) => format!("<h3>{}</h3>", self.text(text)),
            Block::Paragraph(text) => format!("<p>{}</p>", self.text(text)),
            Block::Code(lines) => {
                let line = |[code, comment]: &[RichText; 2]| {
                    format!(
                        "<div><span>{}</span><i>{}</i></div>",
                        self.text(code),
                        self.text(comment)
                    )
                };
                format!("<pre>{}</pre>", lines.iter().map(line).collect::<String>())
            }
            Block::Table(rows) => self.table(rows),
            Block::List(choices) => format!("<div class=list>{}</div>", self.choices(choices)),
            Block::Row(choices) => format!("<div class=row>{}</div>", self.choices(choices)),
            Block::ForKeyboard(blocks) => format!("<div class=keys>{}</div>", self.blocks(blocks)),
            Block::Field(field) => format_field(field),
        }
    }

    fn table(&self, rows: &[Vec<RichText>]) -> String {
        let mut html = String::from("<table>");
        for (index, row) in rows.iter().enumerate() {
            let tag = if index == 0 { "th" } else { "td" };
            html += "<tr>";
            html.extend(row.iter().map(|cell| format!("<{tag}>{}</{tag}>", self.text(cell))));
            html += "</tr>";
        }
        html + "</table>"
    }

    fn choices(&mut self, choices: &[Choice]) -> String {
        choices.iter().map(|choice| self.choice(choice)).collect()
    }

    fn choice(&mut self, choice: &Choice) -> String {
        let mut label = format!("<span>{}</span>", self.text(&choice.label));
        if let Some(key) = &choice.key {
            label += &format!("<kbd class=keys>{}</kbd>", escape_xml(key));
        }
        let target = match &choice.target {
            None => "disabled".to_owned(),
            Some(Target::Link(address)) => {
                return format!("<a href=\"{}\">{label}</a>", escape_attribute(address));
            }
            Some(Target::Page(name)) => format!("name=\"{}\"", escape_attribute(name)),
            Some(Target::Action(action)) => {
                self.actions.push(*action);
                format!("data-choice={}", self.actions.len() - 1)
            }
        };
        let selection = if choice.is_selected { " aria-current=true" } else { "" };
        format!("<button {target}{selection}>{label}</button>")
    }

    pub fn text(&self, text: &RichText) -> String {
        text.0.iter().map(|run| self.text_run(run)).collect()
    }

    fn text_run(&self, run: &TextRun) -> String {
        let mut cell = Cell::EMPTY;
        cell.set_style(run.style);
        let (colour, background) = cell_colours(&cell, self.background);
        let is_reversed = cell.modifier.contains(Modifier::REVERSED);
        let mut html = escape_lines(&run.text, "<br>");
        if run.is_code {
            html = format!("<code>{html}</code>");
        } else if cell.modifier.contains(Modifier::BOLD) {
            html = format!("<b>{html}</b>");
        }
        if background != self.background {
            let colours = [colour, background].map(css_colour);
            format!("<mark style=\"color:{};background:{}\">{html}</mark>", colours[0], colours[1])
        } else if run.style.fg.is_some() || is_reversed {
            format!("<span style=\"color:{}\">{html}</span>", css_colour(colour))
        } else {
            html
        }
    }
}

fn format_field(Field { name, label, kind }: &Field) -> String {
    let control = match kind {
        FieldKind::Line => format!("<input name={name}>"),
        FieldKind::Lines => format!("<textarea name={name} spellcheck=false></textarea>"),
        FieldKind::Number(initial) => {
            format!("<input name={name} inputmode=numeric value=\"{}\">", escape_attribute(initial))
        }
        FieldKind::Select(options) => {
            let option = |(value, label): &(&str, &str)| {
                format!("<option value={value}>{}</option>", escape_xml(label))
            };
            format!(
                "<select name={name}>{}</select>",
                options.iter().map(option).collect::<String>()
            )
        }
        FieldKind::ReadOnly(text) => {
            format!("<textarea id={name} readonly>\n{}</textarea>", escape_verbatim(text))
        }
    };
    format!("<label class=field-{name}><span>{}</span>{control}</label>", escape_xml(label))
}

fn escape_lines(text: &str, separator: &str) -> String {
    text.split('\n').map(escape_xml).collect::<Vec<_>>().join(separator)
}

fn escape_attribute(text: &str) -> String {
    escape_xml(text).replace('"', "&quot;")
}

/// Escapes a text that has to be copied exactly, so its tabs and other characters are kept.
fn escape_verbatim(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
