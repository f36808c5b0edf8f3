//! Slides, worksheets and feedback as HTML files that need nothing else, and that print well.

use pulldown_cmark::{Options, Parser};

use crate::classroom::worksheet::Illustration;
use crate::drawing::board::{self, Scene};
use crate::drawing::{escape_xml, to_svg, tree};
use nqueens_engine::{Outline, Search, Square};
use nqueens_text::Lang;

const SLIDES_STYLE: &str = include_str!("../../assets/styles/slides.css");
const SHEET_STYLE: &str = include_str!("../../assets/styles/worksheet.css");
const FEEDBACK_STYLE: &str = include_str!("../../assets/styles/feedback.css");
/// The width of a worksheet's board in pixels, unless its squares would be too small or too large.
const SHEET_BOARD: f32 = 224.0;

/// A lesson's page. Each of its pictures makes a slide, under the same text.
pub struct Slides {
    pub title: String,
    pub text: String,
    /// Code or a table.
    pub exhibit: Option<String>,
    pub choice: Option<SlideChoice>,
    pub pictures: Vec<SlidePicture>,
    pub notes: Option<String>,
}

pub struct SlideChoice {
    pub options: Vec<String>,
    pub answer: usize,
    pub why: Option<String>,
}

pub struct SlidePicture {
    /// Empty on a page with no board.
    pub svg: String,
    pub stage: Showing,
    /// What is said on the way from the picture before, or after an answer.
    pub steps: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    Opening,
    Later,
    Question,
    Answer,
}

pub fn slides(title: &str, pages: &[Slides], lang: Lang) -> String {
    let mut body = String::new();
    for (number, page) in (1..).zip(pages) {
        // The notes of a question may give its answer away.
        let answer = page.pictures.iter().position(|picture| picture.stage == Showing::Answer);
        for (index, picture) in page.pictures.iter().enumerate() {
            let mut place = format!("{number} / {}", pages.len());
            if index == 0 {
                body += &format!("<section id=\"page-{number}\">\n");
            } else {
                let stage = lang.get(match picture.stage {
                    Showing::Question => "lesson.question",
                    Showing::Answer => "lesson.answer",
                    Showing::Opening | Showing::Later => "lesson.later",
                });
                place = format!("<b>{stage}</b> {place}");
                body += "<section>\n";
            }
            body += &format!("<h2>{}<span>{place}</span></h2>\n", escape_xml(&page.title));
            body += &format!("<p>{}</p>\n", lines(&page.text));
            body.extend(page.exhibit.iter().map(|text| format!("<pre>{}</pre>\n", lines(text))));
            body.extend(page.choice.iter().map(|it| options(it, picture.stage == Showing::Answer)));
            body.extend((!picture.svg.is_empty()).then(|| figure(picture)));
            if let Some(notes) = &page.notes
                && index >= answer.unwrap_or(0)
            {
                let label = lang.get("lesson.notes");
                body += &format!("<aside><b>{label}:</b> {}</aside>\n", lines(notes));
            }
            body += "</section>\n";
        }
    }
    document(title, SLIDES_STYLE, &body, lang)
}

fn options(choice: &SlideChoice, is_answered: bool) -> String {
    let item = |(index, option): (usize, &String)| match is_answered && index == choice.answer {
        true => format!("<li><b>{} ✓</b></li>", escape_xml(option)),
        false => format!("<li>{}</li>", escape_xml(option)),
    };
    let items: String = choice.options.iter().enumerate().map(item).collect();
    let why =
        choice.why.iter().filter(|_| is_answered).map(|why| format!("<p>{}</p>\n", lines(why)));
    format!("<ol class=\"options\">{items}</ol>\n{}", String::from_iter(why))
}

fn figure(picture: &SlidePicture) -> String {
    let items: String =
        picture.steps.iter().map(|step| format!("<li>{}</li>", escape_xml(step))).collect();
    let list = if items.is_empty() { items } else { format!("<ol>{items}</ol>") };
    format!("<figure>{}{list}</figure>\n", picture.svg)
}

/// The Markdown has to be our own, since any HTML in it is kept.
pub fn worksheet(markdown: &str, lang: Lang) -> String {
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, Parser::new_ext(markdown, Options::ENABLE_TABLES));
    let title = markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
    document(title, SHEET_STYLE, &body, lang)
}

/// A worksheet's board or tree, with its squares counted from `base`.
pub fn sheet_figure(figure: Illustration, base: usize) -> String {
    let drawing = match figure {
        Illustration::Board(run) => Some(small_board(run.search(), run.queens(), base)),
        Illustration::Tree(run, given) => Outline::below(run)
            .map(|outline| to_svg(&tree::draw_exercise(&outline, given, run.search(), base))),
    };
    format!("<figure>\n{}</figure>", drawing.unwrap_or_default())
}

/// As SVG, with its queens and nothing else.
pub fn small_board(search: &Search, queens: &[Square], base: usize) -> String {
    let side = (SHEET_BOARD / search.n as f32).clamp(18.0, 36.0).round();
    to_svg(&board::draw_labelled(&Scene::for_exercise(search, queens), side, base))
}

/// What is told to one student.
pub struct Feedback {
    pub student: String,
    pub parts: Vec<FeedbackPart>,
}

pub enum FeedbackPart {
    Heading(String),
    Text(String),
    Code(String),
    /// A heading and a value for each column.
    Table(Vec<(String, String)>),
    /// Our own SVG.
    Picture(String),
}

pub fn feedback(feedback: &Feedback, lang: Lang) -> String {
    let element = |part: &FeedbackPart| match part {
        FeedbackPart::Heading(text) => format!("<h2>{}</h2>\n", escape_xml(text)),
        FeedbackPart::Text(text) => format!("<p>{}</p>\n", with_code(text)),
        FeedbackPart::Code(text) => format!("<pre>{}</pre>\n", lines(text)),
        FeedbackPart::Picture(svg) => format!("<figure>{svg}</figure>\n"),
        FeedbackPart::Table(columns) => {
            let row = |(heading, value): &(String, String)| {
                (
                    format!("<th>{}</th>", escape_xml(heading)),
                    format!("<td>{}</td>", escape_xml(value)),
                )
            };
            let (headings, values): (String, String) = columns.iter().map(row).unzip();
            format!("<table><tr>{headings}</tr><tr>{values}</tr></table>\n")
        }
    };
    let body: String = feedback.parts.iter().map(element).collect();
    let body = format!("<h1>{}</h1>\n{body}", escape_xml(&feedback.student));
    document(&feedback.student, FEEDBACK_STYLE, &body, lang)
}

/// What stands between two backticks is set as code.
fn with_code(text: &str) -> String {
    let Some((before, (code, after))) =
        text.split_once('`').and_then(|(before, rest)| Some((before, rest.split_once('`')?)))
    else {
        return escape_xml(text);
    };
    format!("{}<code>{}</code>{}", escape_xml(before), escape_xml(code), with_code(after))
}

fn lines(text: &str) -> String {
    text.lines().map(escape_xml).collect::<Vec<_>>().join("\n")
}

fn document(title: &str, style: &str, body: &str, lang: Lang) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n\
         <style>\n{style}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
        lang.code(),
        escape_xml(title)
    )
}
