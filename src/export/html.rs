//! Slides and worksheets as HTML files that need nothing else, and that print well.

use pulldown_cmark::{Options, Parser};

use super::svg::escaped;
use crate::text::Lang;

const SLIDES_STYLE: &str = include_str!("../../assets/styles/slides.css");
const SHEET_STYLE: &str = include_str!("../../assets/styles/worksheet.css");

pub struct Slide {
    pub title: String,
    pub text: String,
    /// As SVG: the page's scene, and what it has become if the page goes on.
    pub pictures: Vec<String>,
    /// What is said at each press of a page that steps through its scene.
    pub steps: Vec<String>,
    pub notes: Option<String>,
}

pub fn slides(title: &str, slides: &[Slide], lang: Lang) -> String {
    let mut body = String::new();
    for (number, slide) in (1..).zip(slides) {
        let heading =
            format!("<h2>{}<span>{number} / {}</span></h2>", escaped(&slide.title), slides.len());
        body +=
            &format!("<section id=\"page-{number}\">\n{heading}\n<p>{}</p>\n", lines(&slide.text));
        body += "<div class=\"pictures\">\n";
        for (picture, key) in slide.pictures.iter().zip(["lesson.before", "lesson.after"]) {
            let caption = if slide.pictures.len() > 1 { lang.get(key) } else { "" };
            body += &format!("<figure><figcaption>{caption}</figcaption>{picture}</figure>\n");
        }
        body += "</div>\n";
        if !slide.steps.is_empty() {
            let items: String =
                slide.steps.iter().map(|step| format!("<li>{}</li>", escaped(step))).collect();
            body += &format!("<ol>{items}</ol>\n");
        }
        if let Some(notes) = &slide.notes {
            body +=
                &format!("<aside><b>{}:</b> {}</aside>\n", lang.get("lesson.notes"), lines(notes));
        }
        body += "</section>\n";
    }
    document(title, SLIDES_STYLE, &body, lang)
}

/// The Markdown has to be our own, since any HTML in it is kept.
pub fn worksheet(markdown: &str, lang: Lang) -> String {
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, Parser::new_ext(markdown, Options::ENABLE_TABLES));
    let title = markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
    document(title, SHEET_STYLE, &body, lang)
}

fn lines(text: &str) -> String {
    text.lines().map(escaped).collect::<Vec<_>>().join("\n")
}

fn document(title: &str, style: &str, body: &str, lang: Lang) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n\
         <style>\n{style}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
        lang.code(),
        escaped(title)
    )
}
