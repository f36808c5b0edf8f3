//! The address of the scene on screen.

use crate::app::screens::Screen;
use crate::app::watchable::Origin;
use crate::app::{App, Prefs};
use crate::classroom::lesson::BUILT_IN;
use nqueens_engine::{Algorithm, Run, Search};
use nqueens_text::names::Names;

/// `None` for a file of the user's, which no address holds. Unless it `names_lang`, each reader gets
/// their own language.
pub fn address(app: &App, names_lang: bool) -> Option<String> {
    let (prefs, usual) = (app.prefs, Prefs::default());
    let mut parts = match app.lesson() {
        // No address of a lesson says which lines have been switched since.
        Some(lesson) if app.search().without != lesson.current().search.without => {
            scene(app.screen(), prefs.base)
        }
        Some(lesson) => {
            let mut parts =
                vec![format!("lesson={}&page={}", BUILT_IN[lesson.number?].0, lesson.page + 1)];
            parts.extend(part("algorithm", prefs.algorithm.name(), usual.algorithm.name()));
            parts.extend(part("beat", lesson.begun, 0));
            let (page, running) = (lesson.current(), lesson.screen.running());
            if lesson.strayed && *running.search() == page.search {
                parts.push(format!("step={}", running.position()));
            }
            let view = lesson.screen.panes().map_or(page.view, |panes| panes.view);
            parts.extend(part("view", view.into_str(), page.view.into_str()));
            parts
        }
        None if app.screen().origin() != Origin::Ours => return None,
        None => scene(app.screen(), prefs.base),
    };
    let is_own_scene = !parts[0].starts_with("lesson") && app.lesson().is_some();
    let order = if is_own_scene { Some(app.search().order) } else { prefs.order };
    parts.extend(order.map(|order| format!("order={}", order.into_str())));
    parts.extend(part("base", prefs.base, usual.base));
    parts.extend(names_lang.then(|| format!("lang={}", prefs.lang.code())));
    parts.extend(part("code", prefs.code.into_str(), usual.code.into_str()));
    parts.extend(part("theme", prefs.theme.into_str(), usual.theme.into_str()));
    if prefs.speed != usual.speed {
        parts.push(format!(
            "speed={}",
            prefs.speed.rate().map_or("max".into(), |rate| rate.to_string())
        ));
    }
    parts.extend(prefs.ascii.then(|| "ascii".to_owned()));
    Some(parts.join("&"))
}

fn scene(screen: &Screen, base: usize) -> Vec<String> {
    let (search, step) = (screen.running().search(), part("step", screen.running().position(), 0));
    match screen {
        Screen::Manual(screen) => {
            [vec!["manual".into()], board(&screen.manual.as_puzzle(), base)].concat()
        }
        Screen::Quiz(screen) => {
            let form = part("algorithm", search.algorithm.name(), Algorithm::default().name());
            let seed = format!("seed={}", screen.quiz.seed);
            [vec!["quiz".into()], board(search, base), Vec::from_iter(form), vec![seed]].concat()
        }
        Screen::Compare(screen) => {
            let [left, right] = screen.race.runs().map(Run::search).map(|it| it.algorithm.name());
            [vec![format!("compare={left},{right}")], board(search, base), Vec::from_iter(step)]
                .concat()
        }
        Screen::Watch(watch) => {
            let mut parts = board(search, base);
            parts.extend(part("algorithm", search.algorithm.name(), Algorithm::default().name()));
            parts.extend(search.bug.map(|bug| format!("bug={}", bug.into_str())));
            parts.extend(search.without.lines().map(|line| format!("without={}", line.into_str())));
            parts.extend(step);
            parts.extend(watch.is_by_lines().then(|| "lines".to_owned()));
            parts.extend(part("line", watch.player.spot().line, 0));
            parts.extend(part(
                "view",
                watch.panes.view.into_str(),
                Prefs::default().view.into_str(),
            ));
            parts
        }
    }
}

fn board(search: &Search, base: usize) -> Vec<String> {
    let (names, mut parts) = (Names::of(search, base), vec![format!("n={}", search.n)]);
    for (name, squares) in [("block", &search.puzzle.blocked), ("queen", &search.puzzle.fixed)] {
        parts.extend(squares.iter().map(|&square| format!("{name}={}", names.pair(square))));
    }
    parts
}

fn part<T: PartialEq + std::fmt::Display>(name: &str, value: T, usual: T) -> Option<String> {
    (value != usual).then(|| format!("{name}={value}"))
}
