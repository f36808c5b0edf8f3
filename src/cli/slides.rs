//! `nqueens lesson --export`: a slide for each page, and one more for each thing that happens on it.

use crate::app::screens::LessonScreen;
use crate::app::{Action, App, Move, Prefs, Reply};
use crate::classroom::Part;
use crate::classroom::lesson::{Beat, MultipleChoice, Page, ScenePage};
use crate::classroom::scene::SceneMode;
use crate::export::html::{Showing, SlideChoice, SlidePicture, Slides};
use crate::{export, ui};

/// More steps than this have no room beside a picture.
const MAX_LISTED: u64 = 12;

pub fn of(mut lesson: LessonScreen, prefs: Prefs, has_notes: bool) -> Vec<Slides> {
    lesson.is_printed = true;
    let number = lesson.number.map(|number| format!("{}. ", number + 1)).unwrap_or_default();
    let title = format!("{number}{}", lesson.lesson.heading.title.get(prefs.lang));
    let pages = lesson.lesson.pages.clone();
    let mut app = App::teaching(lesson, prefs);
    let mut all: Vec<Slides> = Vec::new();
    for (index, page) in pages.iter().enumerate() {
        let mut pictures = pictures(&mut app, index, page);
        // A scene that goes on from the slide before needs no second picture of where that was.
        let before = all.last().and_then(|slides| slides.pictures.last());
        if let [first, second, ..] = &pictures[..]
            && second.stage == Showing::Later
            && before.is_some_and(|before| before.svg == first.svg)
        {
            pictures.remove(0);
        }
        let worded = |text| page.worded(text, prefs.lang, prefs.code);
        let choice =
            page.choice.as_ref().map(|MultipleChoice { options, answer, why }| SlideChoice {
                options: worded(options).lines().map(String::from).collect(),
                answer: *answer,
                why: why.as_ref().map(worded),
            });
        all.push(Slides {
            title: title.clone(),
            text: worded(&page.text),
            exhibit: page.exhibit().map(|exhibit| worded(&exhibit.text)),
            choice,
            notes: page.notes.as_ref().filter(|_| has_notes).map(worded),
            pictures,
        });
    }
    all
}

fn pictures(app: &mut App, index: usize, page: &Page) -> Vec<SlidePicture> {
    let draw = |app: &mut App, beats, stage, steps| {
        let Some(scene_page) = page.scene_page() else {
            return SlidePicture { svg: String::new(), stage, steps };
        };
        show(app, index, beats);
        let (width, height) = size(app, scene_page, &page.beats[..beats]);
        SlidePicture { svg: export::svg(&ui::render(app, width, height)), stage, steps }
    };
    let mut pictures = vec![draw(app, 0, Showing::Opening, Vec::new())];
    let mut steps = Vec::new();
    for (done, &beat) in (1..).zip(&page.beats) {
        steps.extend(sentences(app, index, done, beat));
        let stage = match (beat, page.beats.get(done)) {
            (Beat::PlayTo(_) | Beat::Step, Some(Beat::Step))
            | (Beat::Mistake, Some(Beat::Reveal))
            | (Beat::Answer, _) => continue,
            (Beat::Ask(_), _) => Showing::Question,
            (Beat::PlayOut | Beat::Mistake | Beat::Reveal | Beat::Choose, _) => Showing::Answer,
            _ => Showing::Later,
        };
        // An answer is best seen on the board of its question, with what follows in words.
        let drawn = if beat == Beat::PlayOut { done - 1 } else { done };
        // A single step is on the picture already.
        if steps.len() == 1 {
            steps.clear();
        }
        pictures.push(draw(app, drawn, stage, std::mem::take(&mut steps)));
    }
    pictures
}

/// What the screen says during a beat, which is the last of those that are `done`.
fn sentences(app: &mut App, page: usize, done: usize, beat: Beat) -> Vec<String> {
    let mut position_after = |beats| {
        show(app, page, beats);
        app.position()
    };
    let (from, to) = (position_after(done - 1), position_after(done));
    match beat {
        Beat::Step => ui::sentence(app).into_iter().collect(),
        Beat::PlayTo(_) | Beat::PlayOut if to <= from + MAX_LISTED => {
            let sentence_at = |step| {
                app.update(Action::Move(Move::To(step)));
                finish_work(app);
                ui::sentence(app)
            };
            (from + 1..=to).filter_map(sentence_at).collect()
        }
        _ => Vec::new(),
    }
}

/// The fewer the cells, the larger they print. A board alone wants few columns, and a listing
/// wants a row for each line.
fn size(app: &App, page: &ScenePage, beats_done: &[Beat]) -> (u16, u16) {
    let has_more = page.diagonals.is_some()
        || beats_done
            .iter()
            .any(|beat| !matches!(beat, Beat::PlayTo(_) | Beat::Step | Beat::Choose));
    if matches!(page.scene.mode, SceneMode::Compare { .. }) {
        return (80, 24);
    }
    match &page.focus.parts {
        Some(parts) if parts.is_empty() && !has_more => (60, 24),
        Some(parts) if parts.contains(&Part::Setup) || parts.contains(&Part::Printing) => (96, 26),
        Some(parts) if !parts.contains(&Part::Code) => (80, 24),
        Some(parts) => {
            let (bars, each_other_pane) = (5, 7);
            let rows = bars + ui::listing_rows(app) + each_other_pane * (parts.len() as u16 - 1);
            if rows <= 24 { (80, 24) } else { (98, rows) }
        }
        None => (98, 30),
    }
}

fn show(app: &mut App, page: usize, beats: usize) {
    let prefs = app.prefs;
    app.notice = match app.lesson_mut().map(|lesson| lesson.bring_back(page, beats, &prefs)) {
        Some(Reply::Say(notice)) => Some(notice),
        _ => None,
    };
    finish_work(app);
}

fn finish_work(app: &mut App) {
    while app.is_busy() {
        app.work();
    }
}
