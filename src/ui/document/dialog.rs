//! The menu, the help, and the other dialogs that open over the screen.

use ratatui::text::Line;

use super::block::{Block, Choice, Field, FieldKind, RichText};
use crate::app::keys;
use crate::app::screens::{LessonScreen, Screen};
use crate::app::watchable::SubjectKind;
use crate::app::{self, Action, App, MenuEntry, Overlay, RunUntilMenu};
use crate::classroom::lesson::built_in_headings;
use crate::ui::context::UiContext;
use crate::ui::shown::ShownState;
use crate::ui::widgets::legend::{self, LegendEntry};
use crate::ui::widgets::menu::MenuPopup;
use crate::ui::widgets::pages::LessonPagesPopup;
use crate::ui::widgets::until::RunUntilPopup;
use nqueens_engine::RunDirection;
use nqueens_text::msg;

pub struct Dialog {
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Dialog {
    pub fn new(title: &str, blocks: Vec<Block>) -> Dialog {
        Dialog { title: title.to_owned(), blocks }
    }
}

/// Returns the dialog that is open, if any. The gallery is not one, because it consists of boards.
pub fn open_dialog(app: &App, shown: Option<&ShownState>) -> Option<Dialog> {
    let ui = UiContext::of(app);
    match &app.overlay {
        Some(Overlay::Menu(selected)) => return Some(menu(app, *selected)),
        Some(Overlay::Pages(selected)) => return Some(pages(ui, app.lesson()?, *selected)),
        Some(Overlay::Help(_)) => return Some(help(app)),
        Some(Overlay::Discard(..)) => return Some(discard(ui, app.quiz()?.quiz.answered.len())),
        // A browser downloads a picture instead of saving it, and does not search for a fix.
        Some(Overlay::Saved(_) | Overlay::Edit) | None => {}
    }
    if let Screen::Compare(screen) = app.screen()?
        && screen.prompt.is_some()
    {
        return Some(go_to(ui, "pane.goto-test", None));
    }
    let watch = app.watch_screen()?;
    match watch.interaction.dialog()? {
        app::Dialog::Goto(_) => Some(go_to(ui, "pane.goto", watch.player.last_position())),
        app::Dialog::Until(menu) => Some(run_until(shown?, menu)),
        app::Dialog::Gallery(_) => None,
    }
}

/// Lists choices under their headings. Neighbours with the same heading share it.
pub fn grouped(entries: impl IntoIterator<Item = (String, Choice)>) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut last_heading = None;
    for (heading, choice) in entries {
        if last_heading.as_ref() != Some(&heading) {
            blocks.push(Block::Subheading(heading.as_str().into()));
            blocks.push(Block::List(Vec::new()));
            last_heading = Some(heading);
        }
        if let Some(Block::List(choices)) = blocks.last_mut() {
            choices.push(choice);
        }
    }
    blocks
}

fn menu(app: &App, selected: MenuEntry) -> Dialog {
    let ui = UiContext::of(app);
    let compared_algorithms = app.search().algorithm.default_comparison_pair();
    let popup = MenuPopup { ui, selected, compared_algorithms };
    let entry = |(index, entry): (usize, MenuEntry)| {
        let (group, text, name) = popup.describe(entry);
        let mut label = RichText::from(text);
        if let MenuEntry::Algorithm(_) = entry {
            label = label.followed_by(RichText::styled(format!("({name})"), ui.theme.dim));
        }
        let choice = Choice::action(label, Action::Choose(index)).selected_if(entry == selected);
        (ui.translate(group).to_owned(), choice)
    };
    let entries = MenuEntry::all().into_iter().enumerate().map(entry);
    Dialog::new(ui.translate("pane.menu"), grouped(entries))
}

fn pages(ui: UiContext, lesson: &LessonScreen, selected: usize) -> Dialog {
    let lang = ui.prefs.lang;
    let popup = LessonPagesPopup { ui, lesson, selected };
    let entry = |index: usize| {
        let heading = match lesson.class.get(index) {
            Some(page) => built_in_headings()[page.lesson].title.get(lang),
            None => lesson.lesson.heading.title.get(lang),
        };
        let label = format!("{}. {}", index + 1, popup.page_title(index));
        let choice = Choice::action(label, Action::Choose(index)).selected_if(index == selected);
        (heading.to_owned(), choice)
    };
    Dialog::new(ui.translate("pane.pages"), grouped((0..lesson.listed_page_count()).map(entry)))
}

fn help(app: &App) -> Dialog {
    let ui = UiContext::of(app);
    let mut blocks = vec![Block::Paragraph(ui.translate("web.help").into())];
    let mut add_marks = |heading: &str, marks: &[LegendEntry]| {
        let row = |&(symbol, style, key): &LegendEntry| {
            vec![Line::styled(format!(" {symbol} "), style).into(), ui.translate(key).into()]
        };
        blocks.push(two_columns(ui.translate(heading), marks.iter().map(row)));
    };
    if app.subject_kind() == SubjectKind::Recursive {
        add_marks("recursion.marks", &legend::call_tree_marks(ui));
    } else {
        add_marks("pane.marks", &legend::board_marks(ui));
        add_marks("pane.other-marks", &legend::other_marks(ui));
    }
    let mut key_tables = Vec::new();
    for (heading, entries) in keys::help_groups(&app.key_scopes_without_overlay(), ui.prefs.lang) {
        let row = |(keys, meaning): keys::HelpEntry| {
            vec![RichText::styled(keys.join(" "), ui.theme.accent), meaning.into()]
        };
        key_tables.push(two_columns(heading, entries.into_iter().map(row)));
    }
    blocks.push(Block::ForKeyboard(key_tables));
    Dialog::new(ui.translate("pane.help"), blocks)
}

fn two_columns(heading: &str, rows: impl Iterator<Item = Vec<RichText>>) -> Block {
    let mut table = vec![vec![RichText::default(), heading.into()]];
    table.extend(rows);
    Block::Table(table)
}

fn discard(ui: UiContext, answers: usize) -> Dialog {
    let warning = ui.format_message(&msg!("quiz.discard", count = answers));
    let choices = vec![
        Choice::action(ui.translate("key.keep"), Action::Escape),
        Choice::action(ui.translate("key.discard"), Action::DiscardAnswers),
    ];
    let blocks = vec![Block::Paragraph(warning.into()), Block::Row(choices)];
    Dialog::new(ui.translate("keys.discard"), blocks)
}

fn go_to(ui: UiContext, title: &str, last: Option<u64>) -> Dialog {
    let label = match last {
        Some(last) => ui.format_message(&msg!("pane.goto-range", last = last)),
        None => ui.translate("hint.digits").to_owned(),
    };
    let field = Field { name: "step", label, kind: FieldKind::Number(String::new()) };
    let go = Choice::page_command(ui.translate("hint.go"), "go-to");
    Dialog::new(ui.translate(title), vec![Block::Field(field), Block::Row(vec![go])])
}

fn run_until(shown: &ShownState, menu: &RunUntilMenu) -> Dialog {
    let ui = shown.ui;
    let popup = RunUntilPopup { shown, menu };
    let mut conditions = Vec::new();
    for (index, &condition) in menu.conditions.iter().enumerate() {
        let choice = Choice::action(popup.label(condition), Action::Choose(index));
        conditions.push(choice.selected_if(condition == menu.selected));
    }
    let controls = [
        ("key.lower", Action::Select(0, -1)),
        ("key.higher", Action::Select(0, 1)),
        ("key.turn-round", Action::ReverseDirection),
        ("hint.go", Action::Confirm),
    ];
    let controls = controls.map(|(key, action)| Choice::action(ui.translate(key), action));
    let title = if menu.direction == RunDirection::Back { "until.back" } else { "until.forwards" };
    Dialog::new(ui.translate(title), vec![Block::List(conditions), Block::Row(controls.into())])
}
