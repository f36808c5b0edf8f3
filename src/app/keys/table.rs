//! This table lists every key binding, in the order that the help shows them.

use super::Binding;
use super::Key::{self, *};
use super::Scope::{self, *};
use crate::app::{Action, Move};

const fn row(
    scope: Scope,
    keys: &'static [Key],
    action: Action,
    name: &'static str,
    hint: &'static str,
) -> Binding {
    Binding { scope, keys, action, name, hint: if hint.is_empty() { None } else { Some(hint) } }
}

#[rustfmt::skip]
pub static TABLE: &[Binding] = &[
    row(Lesson,          &[PageDown],                   Action::NextPage,                     "lesson-on",         "lesson-on"),
    row(Lesson,          &[PageUp],                     Action::PreviousPage,                 "lesson-back",       ""),
    row(Lesson,          &[Char('r')],                  Action::ReturnToPage,                 "lesson-return",     ""),
    row(Lesson,          &[Char('#')],                  Action::OpenPages,                    "lesson-pages",      "lesson-pages"),

    row(MultipleChoice,  &[Up],                         Action::Select(-1, 0),                "cursor-up",         "choose"),
    row(MultipleChoice,  &[Down],                       Action::Select(1, 0),                 "cursor-down",       "choose"),
    row(MultipleChoice,  &[Enter],                      Action::Confirm,                      "answer",            "answer"),
    row(MultipleChoice,  &[Digits],                     Action::Digit('1'),                   "that-answer",       ""),

    row(LessonSuspended, &[Char('r')],                  Action::ResumeLesson,                 "lesson-resume",     "lesson-resume"),

    row(Bug,             &[Char('x')],                  Action::GoToFirstMistake,             "difference",        "difference"),
    row(Bug,             &[Char('f')],                  Action::RevealFix,                    "reveal",            "reveal"),

    row(LinesLeftOut,    &[Char('x')],                  Action::GoToFirstMistake,             "difference",        "difference"),

    row(TogglingLines,   &[Up],                         Action::Select(-1, 0),                "cursor-up",         "line"),
    row(TogglingLines,   &[Down],                       Action::Select(1, 0),                 "cursor-down",       "line"),
    row(TogglingLines,   &[Enter],                      Action::Confirm,                      "switch",            "switch"),
    row(TogglingLines,   &[Char('x')],                  Action::GoToFirstMistake,             "difference",        "difference"),
    row(TogglingLines,   &[Esc, Char('z')],             Action::Escape,                       "close",             "close"),

    row(Program,         &[Char('x')],                  Action::GoToFirstMistake,             "difference",        "mistake"),
    row(Traced,          &[Char('f')],                  Action::RevealFix,                    "edit",              ""),

    row(Run,             &[Char(' '), F5],              Action::PlayPause,                    "play",              "play"),
    row(Run,             &[Left, Char('h'), PageUp],    Action::Move(Move::Back),             "back",              "step"),
    row(Run,             &[Right, Char('l'), PageDown], Action::Move(Move::Forward),          "forward",           "step"),
    row(Run,             &[Up, Char('+'), Char('=')],   Action::Faster,                       "faster",            "speed"),
    row(Run,             &[Down, Char('-')],            Action::Slower,                       "slower",            "speed"),
    row(Run,             &[Char('n')],                  Action::Move(Move::NextSolution),     "next-solution",     "next-solution"),
    row(Run,             &[Char('s')],                  Action::PauseAtSolutions,             "stops",             ""),
    row(Run,             &[Home, Char('<')],            Action::Move(Move::FIRST),            "first",             ""),
    row(Run,             &[End, Char('>')],             Action::Move(Move::LAST),             "last",              ""),
    row(Run,             &[Char('g')],                  Action::OpenGoto,                     "goto",              ""),

    row(Watch,           &[Char('w')],                  Action::AskWhy,                       "why",               "why"),
    row(Watch,           &[Char('p')],                  Action::Move(Move::PreviousSolution), "previous-solution", ""),
    row(Watch,           &[Char('u')],                  Action::Move(Move::NextUnplace),      "next-unplace",      ""),
    row(Watch,           &[Char('o')],                  Action::Move(Move::OverSubtree),      "over",              ""),
    row(Watch,           &[Char('b')],                  Action::Move(Move::BeforeJump),       "before-jump",       ""),
    row(Watch,           &[Char('v')],                  Action::OpenGallery,                  "gallery",           ""),
    row(Watch,           &[Char('a')],                  Action::AskQuestion,                  "ask",               ""),
    row(Watch,           &[Char('d')],                  Action::CycleDiagonals,               "diagonals",         ""),

    row(Views,           &[Char('/')],                  Action::OpenUntil,                    "until",             "until"),
    row(Views,           &[Tab],                        Action::NextView,                     "next-view",         "views"),
    row(Views,           &[BackTab],                    Action::PreviousView,                 "previous-view",     ""),
    row(Views,           &[Digits],                     Action::Digit('1'),                   "view",              ""),
    row(Lines,           &[Char('j')],                  Action::ToggleByLines,                "by-lines",          "by-lines"),
    row(BuiltIn,         &[Char('i')],                  Action::TakeOverByHand,               "take-over",         ""),
    row(BuiltIn,         &[Char('z')],                  Action::ChooseLineToLeaveOut,         "leave-out",         ""),
    row(BuiltIn,         &[Char('c')],                  Action::NextCodeLanguage,             "code",              ""),

    row(Until,           &[Up, PageUp],                 Action::Select(-1, 0),                "up",                "choose"),
    row(Until,           &[Down, PageDown],             Action::Select(1, 0),                 "down",              "choose"),
    row(Until,           &[Left],                       Action::Select(0, -1),                "lower",             "change"),
    row(Until,           &[Right],                      Action::Select(0, 1),                 "higher",            "change"),
    row(Until,           &[Digits],                     Action::Digit('0'),                   "number",            ""),
    row(Until,           &[Tab],                        Action::ReverseDirection,             "turn-round",        "turn-round"),
    row(Until,           &[Enter],                      Action::Confirm,                      "go",                "go"),
    row(Until,           &[Esc, Char('/')],             Action::Escape,                       "close",             "close"),

    row(Why,             &[Tab],                        Action::PointAtNextPane,              "point-elsewhere",   "point-elsewhere"),

    row(Pointer,         &[Left, Char('h')],            Action::Select(0, -1),                "cursor-left",       "point"),
    row(Pointer,         &[Up],                         Action::Select(-1, 0),                "cursor-up",         "point"),
    row(Pointer,         &[Down],                       Action::Select(1, 0),                 "cursor-down",       "point"),
    row(Pointer,         &[Right, Char('l')],           Action::Select(0, 1),                 "cursor-right",      "point"),
    row(Pointer,         &[Enter],                      Action::Confirm,                      "go-there",          "go-there"),
    row(Pointer,         &[Esc, Char('w')],             Action::Escape,                       "close",             "close"),

    row(Clicked,         &[Enter],                      Action::Confirm,                      "go-there",          "go-there"),

    row(WhatIf,          &[Char('w')],                  Action::HandOverToSolver,             "hand-back",         "hand-back"),
    row(WhatIf,          &[Char('b')],                  Action::Move(Move::BeforeJump),       "as-it-was",         "as-it-was"),

    row(Manual,          &[Left, Char('h')],            Action::Select(0, -1),                "cursor-left",       "move"),
    row(Manual,          &[Up],                         Action::Select(-1, 0),                "cursor-up",         "move"),
    row(Manual,          &[Down],                       Action::Select(1, 0),                 "cursor-down",       "move"),
    row(Manual,          &[Right, Char('l')],           Action::Select(0, 1),                 "cursor-right",      "move"),
    row(Manual,          &[Enter, Char(' ')],           Action::Confirm,                      "toggle",            "toggle"),
    row(Manual,          &[Char('z'), Backspace],       Action::Undo,                         "undo",              "undo"),
    row(Manual,          &[Char('i')],                  Action::CheckCompletable,             "possible",          "possible"),
    row(Manual,          &[Char('w')],                  Action::HandOverToSolver,             "hand-over",         "hand-over"),
    row(Manual,          &[Home],                       Action::Clear,                        "clear",             ""),
    row(Manual,          &[Char('d')],                  Action::CycleDiagonals,               "diagonals",         ""),

    row(Question,        &[Left, Char('h')],            Action::Select(0, -1),                "cursor-left",       "choose"),
    row(Question,        &[Up],                         Action::Select(-1, 0),                "cursor-up",         "choose"),
    row(Question,        &[Down],                       Action::Select(1, 0),                 "cursor-down",       "choose"),
    row(Question,        &[Right, Char('l')],           Action::Select(0, 1),                 "cursor-right",      "choose"),
    row(Question,        &[Enter],                      Action::Confirm,                      "answer",            "answer"),
    row(Question,        &[PageDown],                   Action::ShowAnswer,                   "show-answer",       "show-answer"),
    row(Question,        &[Char('d')],                  Action::CycleDiagonals,               "diagonals",         ""),

    row(Playout,         &[Enter, PageDown, Right],     Action::Continue,                     "go-on",             "go-on"),
    row(Playout,         &[Char(' '), F5],              Action::PlayPause,                    "play",              "play"),
    row(Playout,         &[Up, Char('+'), Char('=')],   Action::Faster,                       "faster",            "speed"),
    row(Playout,         &[Down, Char('-')],            Action::Slower,                       "slower",            "speed"),
    row(Playout,         &[Char('d')],                  Action::CycleDiagonals,               "diagonals",         ""),

    row(Score,           &[Up],                         Action::Select(-1, 0),                "up",                "choose"),
    row(Score,           &[Down],                       Action::Select(1, 0),                 "down",              "choose"),
    row(Score,           &[Enter],                      Action::Confirm,                      "look-again",        "look-again"),

    row(Quiz,            &[Char('s')],                  Action::SaveResult,                   "save-result",       "save-result"),

    row(Goto,            &[Digits],                     Action::Digit('0'),                   "digits",            "digits"),
    row(Goto,            &[Backspace],                  Action::Erase,                        "erase",             ""),
    row(Goto,            &[Enter],                      Action::Confirm,                      "go",                "go"),
    row(Goto,            &[Esc],                        Action::Escape,                       "close",             "close"),

    row(Menu,            &[Up, PageUp],                 Action::Select(-1, 0),                "up",                "choose"),
    row(Menu,            &[Down, PageDown],             Action::Select(1, 0),                 "down",              "choose"),
    row(Menu,            &[Enter, Char(' ')],           Action::Confirm,                      "start",             "start"),
    row(Menu,            &[Esc, Char('m')],             Action::Escape,                       "close",             "close"),

    row(Gallery,         &[Left, Char('h')],            Action::Select(0, -1),                "up",                "choose"),
    row(Gallery,         &[Right, Char('l')],           Action::Select(0, 1),                 "down",              "choose"),
    row(Gallery,         &[Up, PageUp],                 Action::Select(-1, 0),                "previous-page",     "page"),
    row(Gallery,         &[Down, PageDown],             Action::Select(1, 0),                 "next-page",         "page"),
    row(Gallery,         &[Char('y')],                  Action::ToggleSymmetryGrouping,       "group",             "group"),
    row(Gallery,         &[Enter],                      Action::Confirm,                      "go",                "go"),
    row(Gallery,         &[Esc, Char('v')],             Action::Escape,                       "close",             "close"),

    row(Help,            &[Tab],                        Action::TurnHelpPage,                 "help-page",         ""),

    row(Setup,           &[Char('[')],                  Action::ShrinkBoard,                  "smaller",           ""),
    row(Setup,           &[Char(']')],                  Action::GrowBoard,                    "larger",            ""),
    row(Setup,           &[Char('m')],                  Action::OpenMenu,                     "menu",              "menu"),

    row(Screen,          &[Char('t')],                  Action::NextTheme,                    "theme",             ""),
    row(Screen,          &[Char('k')],                  Action::NextLanguage,                 "language",          ""),
    row(Screen,          &[Char('e')],                  Action::Save,                         "save",              ""),
    row(Screen,          &[Char('?')],                  Action::Help,                         "help",              "help"),

    row(Always,          &[Esc],                        Action::Escape,                       "escape",            ""),
    row(Terminal,        &[Ctrl('l')],                  Action::Redraw,                       "redraw",            ""),
    row(Terminal,        &[Ctrl('z')],                  Action::Suspend,                      "suspend",           ""),
    row(Terminal,        &[Char('q'), Ctrl('c')],       Action::Quit,                         "quit",              "quit"),
];
