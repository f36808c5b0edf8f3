//! A lesson page's title, text, code or table, and multiple-choice question.

use ratatui::text::Line;

use super::block::{Block, Choice, RichText, Target};
use crate::app::Action;
use crate::app::screens::LessonScreen;
use crate::classroom::lesson::{MultipleChoice, Page};
use crate::ui::context::UiContext;
use crate::ui::widgets::choices::LessonChoicesPane;
use crate::ui::widgets::code::highlight_keywords;
use crate::ui::widgets::lesson::{LessonText, comment_start};

pub fn heading(ui: UiContext, lesson: &LessonScreen) -> Block {
    let text = LessonText { ui, lesson };
    let (next, style) = text.next_press();
    let is_last_page = lesson.listed_page_index() + 1 == lesson.listed_page_count();
    let note = if is_last_page && lesson.next_presenter_action().is_none() {
        text.place()
    } else {
        format!("{} · {}", ui.format_message(&next), text.place())
    };
    let title = lesson.heading(lesson.current_page(), ui.prefs.lang);
    Block::Heading(title.into(), RichText::styled(note, style))
}

pub fn text(ui: UiContext, page: &Page) -> Vec<Block> {
    let expand = |text| page.expand_code_names(text, ui.prefs.lang, ui.prefs.code);
    let paragraph = |line| Block::Paragraph(RichText::from_prose(ui, line, ui.theme.page));
    let text = expand(page.browser_text.as_ref().unwrap_or(&page.text));
    let mut blocks: Vec<Block> = text.lines().map(paragraph).collect();
    let Some(exhibit) = page.code_or_table() else { return blocks };
    if !exhibit.is_code {
        let row = |row: &str| row.split('|').map(|cell| cell.trim().into()).collect();
        blocks.push(Block::Table(expand(&exhibit.unaligned).lines().map(row).collect()));
    } else if page.browser_text.is_none() {
        let lines = expand(&exhibit.text).lines().map(|line| code_line(ui, line)).collect();
        blocks.push(Block::Code(lines));
    }
    blocks
}

fn code_line(ui: UiContext, line: &str) -> [RichText; 2] {
    let (code, comment) = line.split_at(comment_start(line).unwrap_or(line.len()));
    let code = Line::from(highlight_keywords(code, ui.theme.page, ui.theme.keyword));
    [code.into(), RichText::styled(comment, ui.theme.accent)]
}

pub fn multiple_choice(ui: UiContext, lesson: &LessonScreen) -> Vec<Block> {
    let page = lesson.current_page();
    let Some(MultipleChoice { options, explanation, .. }) = &page.choice else { return Vec::new() };
    let expand = |text| page.expand_code_names(text, ui.prefs.lang, ui.prefs.code);
    let pane = LessonChoicesPane { ui, lesson };
    let mut choices = Vec::new();
    for (index, option) in expand(options).lines().enumerate() {
        let number = index as u32 + 1;
        let text = format!("{number}. {option}");
        if pane.is_answered() {
            let (marker, style) = pane.marker(index);
            let label = format!("{marker} {text}");
            choices.push(Choice::new(RichText::from_prose(ui, label.trim_start(), style), None));
            continue;
        }
        let digit = if lesson.is_awaiting_choice() { char::from_digit(number, 10) } else { None };
        let target = digit.map(|digit| Target::Action(Action::Digit(digit)));
        let choice = Choice::new(RichText::from_prose(ui, &text, ui.theme.page), target);
        choices.push(choice.selected_if(lesson.selected_option == Some(index)));
    }
    let mut blocks = vec![Block::List(choices)];
    if let Some(why) = explanation
        && pane.is_answered()
    {
        blocks.push(Block::Paragraph(RichText::from_prose(ui, &expand(why), ui.theme.page)));
    }
    blocks
}
