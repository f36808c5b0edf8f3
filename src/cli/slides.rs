//! `nqueens lesson --export`: a slide for each page, with pictures of its scene.

use crate::app::screens::LessonScreen;
use crate::app::{App, Prefs, Reply};
use crate::classroom::Part;
use crate::classroom::lesson::{Activity, Beat, Page};
use crate::export::html::Slide;
use crate::{export, ui};

pub fn of(mut lesson: LessonScreen, prefs: Prefs) -> Vec<Slide> {
    lesson.is_printed = true;
    let number = lesson.number.map(|number| format!("{}. ", number + 1)).unwrap_or_default();
    let title = format!("{number}{}", lesson.lesson.heading.title.get(prefs.lang));
    let pages = lesson.lesson.pages.clone();
    let mut app = App::teaching(lesson, prefs);
    let mut slides = Vec::new();
    for (index, page) in pages.iter().enumerate() {
        let mut slide = Slide {
            title: title.clone(),
            text: page.worded(&page.text, prefs.lang, prefs.code),
            notes: page.notes.as_ref().map(|notes| page.worded(notes, prefs.lang, prefs.code)),
            pictures: Vec::new(),
            steps: Vec::new(),
        };
        // A question is best seen with its answer, before that is played out.
        let last =
            page.beats.iter().position(|&beat| beat == Beat::PlayOut).unwrap_or(page.beats.len());
        for beats in 0..=last {
            show(&mut app, index, beats);
            if beats == 0 || beats == last {
                let (width, height) = size(page, beats);
                slide.pictures.push(export::svg(&ui::render(&app, width, height)));
            }
            if beats > 0 && page.beats[beats - 1] == Beat::Step {
                slide.steps.extend(ui::sentence(&app));
            }
        }
        slides.push(slide);
    }
    slides
}

/// A listing wants rows for its helpers too, and a board alone wants few columns.
fn size(page: &Page, beats: usize) -> (u16, u16) {
    let has_more = page.diagonals.is_some()
        || page.beats[..beats].iter().any(|beat| !matches!(beat, Beat::PlayTo(_) | Beat::Step));
    if matches!(page.activity, Activity::Compare(_)) {
        return (80, 24);
    }
    match &page.focus.parts {
        Some(parts) if parts.is_empty() && !has_more => (60, 24),
        Some(parts) if parts.contains(&Part::Setup) || parts.contains(&Part::Printing) => (96, 26),
        Some(parts) if !parts.contains(&Part::Code) => (80, 24),
        // Two pictures share the slide's width.
        _ if page.beats.is_empty() => (98, 30),
        _ => (84, 30),
    }
}

fn show(app: &mut App, page: usize, beats: usize) {
    let prefs = app.prefs;
    app.notice = match app.lesson_mut().map(|lesson| lesson.bring_back(page, beats, &prefs)) {
        Some(Reply::Say(notice)) => Some(notice),
        _ => None,
    };
    while app.is_busy() {
        app.work();
    }
}
